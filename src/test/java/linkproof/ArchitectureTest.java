package linkproof;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import linkproof.finding.Finding;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("linkproof");

    @Test
    void packagesFormNoCycle() {
        slices().matching("linkproof.(*)..").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void oneNameMeansOneType() {
        assertThat(SOURCE.stream()
                        .filter(type -> !type.isAnonymousClass())
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyTheGlueTouchesJucxAndFfm() {
        noClasses()
                .that()
                .resideOutsideOfPackage("linkproof.glue")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.lang.foreign..", "org.openucx..")
                .check(SOURCE);
    }

    @Test
    void onlyTheEngineProcessLoadsTheEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("linkproof.engine")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("linkproof.engine")
                .check(SOURCE);
    }

    /** The order of docs/design.md. Within it, a package may use only those before it. */
    @Test
    void evidenceFlowsOneWayToTheVerdict() {
        assertInOrder(
                "fabric topology trace schedule call route finding cabling result preset preflight judge locate retest cause verdict"
                        + " record control run report history repair cli");
    }

    @Test
    void theHistoryIsJudgedApartFromItsFile() {
        assertInOrder("history.baseline history.regression history.store history.query");
    }

    /** A finding's message is for people. What the program decides, it decides on the finding's data. */
    @Test
    void noDecisionReadsAFindingsWords() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("preflight judge locate retest cause verdict history.regression"))
                .should()
                .callMethod(Finding.class, "message")
                .check(SOURCE);
    }

    private static void assertInOrder(String names) {
        String[] order = packages(names);
        for (int i = 0; i < order.length - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(order[i])
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(Arrays.copyOfRange(order, i + 1, order.length))
                    .check(SOURCE);
        }
    }

    private static String[] packages(String names) {
        return Arrays.stream(names.split(" "))
                .map(name -> "linkproof." + name + "..")
                .toArray(String[]::new);
    }
}
