package linkproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class JunitReportTest {
    private static final RunRecord HEALTHY = SampleRuns.healthy(3, 2);

    @Test
    void aHealthyRunHasAPassingCaseForEachNicAndForItsVerdict() throws Exception {
        assertThat(select(HEALTHY, "//testcase")).hasSize(7);
        assertThat(select(HEALTHY, "//failure | //error | //skipped")).isEmpty();
    }

    @Test
    void aSlowNicFailsItsOwnCaseAndNotThoseOfItsPartners() throws Exception {
        assertThat(select(SampleRuns.faulty(), "//testcase[failure]/@name"))
                .containsExactly("verdict", "pair:unreachable/node0/mlx5_1/node2/mlx5_1", "mlx5_1");
        assertThat(select(SampleRuns.faulty(), "/testsuites/@failures")).containsExactly("3");
    }

    @Test
    void aFailureThatNamesNoNicIsACaseOfItsOwn() throws Exception {
        RunRecord run = Runs.failed(HEALTHY, Finding.of(Kind.FABRIC, "slow").saying("All is slow."));

        assertThat(select(run, "//testcase[failure]/@name")).containsExactly("verdict", "fabric:slow");
        assertThat(select(run, "//skipped")).hasSize(6);
    }

    @Test
    void aRunThatFailsWithNoFindingOrIsIncompleteStillFails() throws Exception {
        RunRecord stopped = Runs.concluded(HEALTHY, HEALTHY.conclusion().incomplete("It was interrupted."));

        assertThat(select(Runs.failed(HEALTHY), "//failure")).hasSize(1);
        assertThat(select(stopped, "//error")).singleElement().asString().contains("It was interrupted.");
    }

    @Test
    void namesStayTextAndTheFileStaysWellFormed() throws Exception {
        RunRecord run = SampleRuns.healthy(List.of("<a b=\"c\">&]]>", "n\u00f6\ud83d\ude00", "\0\uffff\ud800"), 1);

        assertThat(select(run, "//testsuite/@name"))
                .containsExactly(
                        "linkproof",
                        "linkproof.<a b=\"c\">&]]>",
                        "linkproof.n\u00f6\ud83d\ude00",
                        "linkproof.<0>\ufffd\ufffd");
    }

    private static List<String> select(RunRecord run, String path) throws XPathExpressionException {
        InputSource xml = new InputSource(new StringReader(Runs.text(Format.JUNIT, run)));
        NodeList nodes = (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, xml, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
