package linkproof.diagnosis;

import static linkproof.Words.count;
import static linkproof.fabric.Direction.BOTH;
import static linkproof.fabric.Direction.RECEIVE;
import static linkproof.fabric.Direction.SEND;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import linkproof.Words;
import linkproof.diagnosis.Part.Scope;
import linkproof.fabric.Direction;
import linkproof.fabric.Gpu;
import linkproof.fabric.Nic;
import linkproof.fabric.Pcie;
import linkproof.fabric.Port;
import linkproof.finding.Finding;
import linkproof.finding.FindingDraft;
import linkproof.result.Result;
import linkproof.units.Bandwidth;

/** Puts a fault into words: the part, what was measured, what supports it, and what to check. */
final class FaultFinding {
    /** Stands where a switch's port would, to tell its uplink from the whole switch. */
    static final String UPLINK = "uplink";

    private final Analysis analysis;
    private final Layout layout;
    private final Fault fault;
    private final Part part;
    private final Observed observed;
    private final boolean gpuPath;

    /** With {@code goodFromHost}, an earlier stage found nothing wrong with this part in host memory. */
    FaultFinding(Analysis analysis, Fault fault, boolean goodFromHost) {
        gpuPath = goodFromHost && analysis.stage().usesGpu() && fault.symptom() != Symptom.WRONG_PATH;
        this.analysis = analysis;
        this.layout = analysis.layout();
        this.fault = fault;
        this.part = fault.part();
        this.observed = new Observed(analysis, fault.symptom(), fault.rows());
    }

    Finding finding() {
        Suspects suspects = new Suspects(layout);
        boolean foreseen = analysis.foreseen(fault).isPresent();
        boolean onePair = fault.restsOnOnePair() && !foreseen;
        if (!foreseen && (onePair || fault.candidates().count() > 1)) {
            fault.candidates().forEach(suspects::add);
        } else if (!part.scope().isOnOneNode()) {
            suspects.addMembers(fault.accused());
        }
        if (onePair) {
            return suspects.listIn(PairFindings.draft(fault.symptom(), fault.rows()))
                    .saying(PairFindings.measured(observed, fault.rows())
                            + " No other transfer could tell the pair from its NICs." + observed.support()
                            + " Run again with another node, which tells them apart.");
        }
        FindingDraft draft = suspects.listIn(Finding.of(
                gpuPath && part.scope().isOnOneNode()
                        ? Finding.Kind.GPU
                        : part.scope().kind(),
                fault.symptom().toString()));
        if (fault.isUndecided() && !foreseen) {
            return draft.saying(undecided(suspects));
        }
        return name(draft.direction(fault.direction()))
                .saying(String.join(" ", measured() + observed.support() + inventory(), advice()));
    }

    private FindingDraft name(FindingDraft draft) {
        if (part.scope() == Scope.NIC) {
            layout.cable(part.port())
                    .filter(_ -> !gpuPath)
                    .ifPresent(cable -> draft.atSwitch(cable.switchName(), cable.port()));
            return draft.nic(layout.end(part.port()));
        }
        if (part.scope() == Scope.NODE) {
            return draft.node(layout.nodes().get(part.rank()));
        }
        if (part.leaf() != Part.ANY) {
            draft.atSwitch(layout.leafName(part.leaf()), part.scope() == Scope.UPLINK ? UPLINK : null);
        }
        return part.rail() == Part.ANY ? draft : draft.rail(part.rail());
    }

    private String undecided(Suspects suspects) {
        List<String> names = new ArrayList<>(List.of(subject(part)));
        fault.rivals().stream()
                .filter(rival -> rival.part().size() == part.size())
                .forEach(rival -> names.add(subject(rival.part())));
        return "Transfers between " + String.join(" and ", names) + " " + observed.plural() + ", over "
                + count(fault.rows().size(), "pair")
                + ". Either would explain it, and no other transfer could choose." + observed.support()
                + " Run again with "
                + (suspects.switches().isEmpty() ? "a third node." : "nodes of a third leaf switch.");
    }

    private String subject(Part named) {
        String onRail = named.rail() == Part.ANY ? "" : " on rail " + named.rail();
        return switch (named.scope()) {
            case NIC -> layout.end(named.port()).toString();
            case NODE -> layout.nodes().get(named.rank()).host();
            case UPLINK -> "the uplink of " + layout.leafName(named.leaf()) + onRail;
            case SWITCH -> "switch " + layout.leafName(named.leaf()) + onRail;
            case RAIL ->
                "rail " + named.rail() + " ("
                        + layout.end(layout.ports(named).getFirst()).nic() + ")";
            case RAIL_SPINE, SPINE -> "the spine" + onRail;
            case FABRIC -> "the whole fabric";
        };
    }

    private String measured() {
        String subject = subject(part);
        String opening =
                part.scope().isOnOneNode() ? subject : Character.toUpperCase(subject.charAt(0)) + subject.substring(1);
        String otherWay = otherDirection();
        return opening + " " + observed.singular(fault.direction()) + ", " + extent() + otherWay + ".";
    }

    private String extent() {
        List<Port> ports = layout.ports(part);
        if (part.scope() == Scope.NIC) {
            Set<Port> partners = fault.rows().stream().map(this::partner).collect(Collectors.toSet());
            boolean all = Arrays.stream(layout.links(part, fault.direction()))
                    .allMatch(link -> analysis.tally(fault.symptom()).goodRowsOver(link) == 0);
            return "with " + (all && partners.size() > 1 ? "all " : "") + count(partners.size(), "partner") + " tried";
        }
        String pairs = "in " + count(fault.rows().size(), "pair");
        return part.scope().isAboveTheLeaves()
                ? pairs + " that cross leaf switches"
                : pairs + " of its " + count(ports.size(), "NIC");
    }

    private Port partner(Result row) {
        return row.src().port().equals(part.port())
                ? row.dst().port()
                : row.src().port();
    }

    private String otherDirection() {
        Direction other = fault.direction() == SEND ? RECEIVE : SEND;
        boolean works = fault.direction() != BOTH
                && Arrays.stream(layout.links(part, other)).noneMatch(analysis.tally(Symptom.SLOW)::isSuspect);
        return works ? "; it " + (other == SEND ? "sends" : "receives") + " normally" : "";
    }

    private String inventory() {
        if (part.scope() != Scope.NIC) {
            return "";
        }
        return analysis.foreseen(fault)
                .map(finding -> " Preflight says why: " + Words.sentence(finding.message()))
                .orElseGet(() -> facts(layout.nic(part.port())));
    }

    private static String facts(Nic nic) {
        List<String> facts = new ArrayList<>();
        if (nic.rateBitsPerSecond() != null && !nic.software()) {
            facts.add("its port is up at "
                    + Bandwidth.ofBitsPerSecond(nic.rateBitsPerSecond()).inBits());
        }
        Pcie pcie = nic.pcie();
        if (pcie != null && pcie.width() != null && pcie.maxWidth() != null) {
            facts.add("its PCIe link at " + pcie.address() + " is x" + pcie.width() + " of x" + pcie.maxWidth());
        }
        return facts.isEmpty() ? "" : " By the inventory, " + String.join(", and ", facts) + ".";
    }

    private String gpuAdvice() {
        Gpu gpu = part.scope() == Scope.NIC ? layout.nic(part.port()).gpu() : null;
        return "That is in GPU memory; from host memory it is good, so the cables are not at fault. Check "
                + (gpu == null ? "the GPUs'" : "GPU " + gpu + ": its")
                + " PCIe link, ACS, the IOMMU and the peer-memory module.";
    }

    private String advice() {
        if (gpuPath) {
            return gpuAdvice();
        }
        if (fault.symptom() == Symptom.WRONG_PATH) {
            return "Check the routes and source rules (`ip rule`), and that no two NICs share a subnet.";
        }
        return switch (part.scope()) {
            case NIC ->
                fault.symptom() == Symptom.UNREACHABLE
                        ? "Check its cable, its switch port and its address."
                        : "Check its cable, its switch port, its PCIe slot and its firmware.";
            case NODE ->
                fault.symptom() == Symptom.UNREACHABLE
                        ? "Check the node's cables, addresses, routes and firewall."
                        : "Check what its NICs share: PCIe, memory, IOMMU and power settings, and other load on the node.";
            case UPLINK -> "Check that switch's links to the spine.";
            case SWITCH -> "Check that switch's ports, configuration and log.";
            case RAIL -> "Check that rail's switches, and the settings that its NICs share.";
            case RAIL_SPINE, SPINE ->
                "Check the spine switches, their routing, and whether the leaves are oversubscribed.";
            case FABRIC ->
                "Check what all NICs share: routes, firewall, GID index, traffic class, MTU and flow control.";
        };
    }
}
