package linkproof;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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
}
