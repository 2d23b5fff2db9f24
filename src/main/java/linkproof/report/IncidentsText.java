package linkproof.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.verdict.Incident;

/** Incidents for people. Those that are alike share a line, so that a mistake on every node fits a screen. */
public final class IncidentsText {
    private IncidentsText() {}

    /** Each kind and message once, with its hosts. The text is not yet safe to print. */
    public static List<String> lines(List<Incident> incidents) {
        Map<List<String>, List<Incident>> alike = incidents.stream()
                .collect(Collectors.groupingBy(
                        incident -> List.of(incident.what(), incident.message()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return Words.lines(alike.values(), IncidentsText::line).lines().toList();
    }

    /** Prints nothing where there are none. */
    static void print(List<Incident> incidents, Page out) {
        if (!incidents.isEmpty()) {
            out.println("Incidents (in linkproof or its set-up; no host is blamed)");
            lines(incidents).forEach(line -> out.println("  " + Printable.of(line)));
            out.println();
        }
    }

    private static String line(List<Incident> alike) {
        List<String> hosts = alike.stream()
                .flatMap(incident -> Stream.ofNullable(incident.host()))
                .distinct()
                .toList();
        long ranks = alike.stream().map(Incident::rank).distinct().count();
        return (alike.getFirst().what()
                        + (hosts.isEmpty() ? "" : " on " + Words.firstFew(hosts))
                        + (alike.size() > ranks ? ", " + alike.size() + " times" : "")
                        + ": " + alike.getFirst().message())
                .replaceAll("\\R", " ");
    }
}
