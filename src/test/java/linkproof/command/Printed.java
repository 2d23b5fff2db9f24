package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.testing.FindingsTable;
import linkproof.testing.Outcome;

/** A JSON report, read as a script would read it. */
record Printed(JsonNode json) {
    /** One result. Its ends are written {@code "RANK.RAIL"}. */
    record Row(JsonNode json) {
        String src() {
            return end("src");
        }

        String dst() {
            return end("dst");
        }

        boolean touches(String end) {
            return src().equals(end) || dst().equals(end);
        }

        boolean touchesRank(int rank) {
            return src().startsWith(rank + ".") || dst().startsWith(rank + ".");
        }

        String text(String field) {
            return json.path(field).asText();
        }

        String status() {
            return text("status");
        }

        boolean hasBandwidth() {
            return json.has("bytes_per_second");
        }

        double bandwidth() {
            return json.get("bytes_per_second").asDouble();
        }

        private String end(String side) {
            return json.get(side).get("rank") + "." + json.get(side).get("rail");
        }
    }

    static Printed by(Outcome outcome, int expectedStatus) {
        assertThat(outcome.status()).as("%s", outcome).isEqualTo(expectedStatus);
        Printed printed = new Printed(outcome.json());
        printed.json
                .path("findings")
                .forEach(
                        finding -> FindingsTable.requireListed(finding.get("id").asText()));
        return printed;
    }

    /** The arguments of a command line that has no quoting, asking for JSON. */
    static String[] asking(String commandLine) {
        return (commandLine + " --format json").split(" +");
    }

    List<Row> rows() {
        return json.get("results").valueStream().map(Row::new).toList();
    }

    List<Row> rows(Predicate<Row> which) {
        return rows().stream().filter(which).toList();
    }

    long steps() {
        return rows().stream().map(row -> row.text("step")).distinct().count();
    }

    /** Each finding as its kind, cause, host, NIC and direction, as far as it has them. */
    List<String> findings() {
        return json.get("findings")
                .valueStream()
                .map(finding -> Stream.of("kind", "cause", "host", "nic", "direction")
                        .filter(finding::has)
                        .map(field -> finding.get(field).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    String verdict() {
        return json.get("verdict").asText();
    }

    List<String> ids() {
        return json.get("findings")
                .valueStream()
                .map(finding -> finding.get("id").asText())
                .toList();
    }

    /** The findings' messages, one after the other. */
    String messages() {
        return String.join("\n", json.get("findings").findValuesAsText("message"));
    }

    /** By rank. */
    List<String> hostStatuses() {
        return json.get("hosts").findValuesAsText("status");
    }
}
