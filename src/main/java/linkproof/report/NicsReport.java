package linkproof.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import linkproof.Json;
import linkproof.Words;
import linkproof.fabric.Bond;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Pcie;
import linkproof.finding.Finding;
import linkproof.preflight.LeftOutNotes;
import linkproof.units.Bandwidth;
import linkproof.units.ByteSize;
import linkproof.verdict.Incident;
import org.jspecify.annotations.Nullable;

/** The inventory and its findings, as {@code linkproof nics} prints them. */
public final class NicsReport {
    private NicsReport() {}

    /** A row for each NIC, one for each node, then the findings. What no node could tell has no column. */
    public static void table(List<Node> nodes, List<Finding> findings, List<Incident> incidents, Page out) {
        nics(nodes).print(out);
        out.println();
        Columns hosts = new Columns("Rank", "Host", "CPUs", "Locked memory", "UCX")
                .rightAligned(0, 2)
                .keys(2)
                .names(1);
        nodes.forEach(node -> hosts.row(
                text(node.rank()), node.host(), text(node.cpus()), lockedMemory(node), text(node.ucxVersion())));
        hosts.print(out);
        out.println();
        List<String> leftOut = LeftOutNotes.on(nodes);
        leftOut.forEach(note -> out.println(Printable.of(note)));
        if (!leftOut.isEmpty()) {
            out.println();
        }
        conclusion(findings, incidents, out);
    }

    public static void conclusion(List<Finding> findings, List<Incident> incidents, Page out) {
        IncidentsText.print(incidents, out);
        if (findings.isEmpty()) {
            out.println("No findings. No traffic was sent.");
        }
        new FindingList(HostNames.of(List.of()), out).print(findings);
    }

    public static void json(List<Node> nodes, List<Finding> findings, List<Incident> incidents, PrintWriter out) {
        try {
            Json.MAPPER
                    .writerWithDefaultPrettyPrinter()
                    .writeValue(out, new NicsDocument(1, nodes, incidents, findings));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.println();
    }

    private static Columns nics(List<Node> nodes) {
        Columns table = new Columns(
                        "Rank",
                        "Host",
                        "Rail",
                        "NIC",
                        "Port",
                        "State",
                        "Rate",
                        "Link layer",
                        "MTU",
                        "Address",
                        "GID",
                        "GUID",
                        "Firmware",
                        "PCI address",
                        "PCIe link",
                        "NUMA",
                        "GPU")
                .rightAligned(0, 2, 4, 6, 8, 15)
                .keys(4)
                .names(1);
        for (Node node : nodes) {
            for (int rail = 0; rail < node.nics().size(); rail++) {
                Nic nic = node.nics().get(rail);
                table.row(
                        text(node.rank()),
                        node.host(),
                        text(rail),
                        nic.name(),
                        nic.device().contains(":") && nic.isPresent()
                                ? nic.device().replaceFirst(".*:", "")
                                : "",
                        node.lost() == null ? nic.state().toString() : "lost",
                        rate(nic),
                        text(nic.linkLayer()),
                        text(nic.mtu()),
                        text(nic.address()),
                        text(nic.gid()),
                        text(nic.guid()),
                        text(nic.firmware()),
                        nic.pcie() == null ? "" : nic.pcie().address(),
                        nic.pcie() == null ? "" : link(nic.pcie()),
                        text(nic.numaNode()),
                        text(nic.gpu()));
            }
        }
        return table;
    }

    private static String rate(Nic nic) {
        if (nic.software()) {
            return "software";
        }
        Long rate = nic.rateBitsPerSecond();
        Bond bond = nic.bond();
        return (rate == null
                        ? ""
                        : Bandwidth.ofBitsPerSecond(rate.doubleValue()).inBits())
                + (bond == null ? "" : " (bond of " + bond.members().size() + ")");
    }

    /** As {@code x8 of x16, 32 GT/s}: the card's own limit shows only where the link is below it. */
    private static String link(Pcie pcie) {
        String width = pcie.width() == null ? "" : ofMost("x", pcie.width(), pcie.maxWidth());
        String speed = pcie.speed() == null ? "" : ofMost("", pcie.speed(), pcie.maxSpeed()) + " GT/s";
        return (width.isEmpty() || speed.isEmpty() ? width + speed : width + ", " + speed)
                + (pcie.twins().isEmpty() ? "" : ", Socket Direct");
    }

    private static String ofMost(String prefix, Number now, @Nullable Number most) {
        return most == null || most.doubleValue() <= now.doubleValue()
                ? prefix + Words.plain(now)
                : prefix + Words.plain(now) + " of " + prefix + Words.plain(most);
    }

    private static String lockedMemory(Node node) {
        if (node.lost() != null) {
            return "";
        }
        return node.lockedMemoryBytes() == null ? "unlimited" : new ByteSize(node.lockedMemoryBytes()).toString();
    }

    private static String text(@Nullable Object value) {
        return Objects.toString(value, "");
    }

    record NicsDocument(
            int format,
            List<Node> inventory,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Incident> incidents,
            List<Finding> findings) {}
}
