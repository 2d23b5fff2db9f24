package linkproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import linkproof.Refusal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostRangesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b c                | a b c
            n[8-10]              | n8 n9 n10
            n[008-010,3]         | n008 n009 n010 n3
            n[09-11]-ib.site,x   | n09-ib.site n10-ib.site n11-ib.site x
            r[1-2]n[1,3]         | r1n1 r1n3 r2n1 r2n3
            n[1, 2],,n1          | n1 n2 n1
            10.0.0.[1-2]         | 10.0.0.1 10.0.0.2
            """)
    void rangesExpandInTheOrderWritten(String list, String names) {
        assertThat(HostRanges.expand(list)).containsExactly(names.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n[1-3                      | bracket without its match
            n1-3]                      | bracket without its match
            n[[1-3]]                   | bracket without its match
            n[]                        | Write numbers there
            n[a-c]                     | 'a-c' in brackets
            n[5-3]                     | runs backwards
            n[0-100000]                | more than 100,000 hosts
            n[0-999999999999999999]    | more than 100,000 hosts
            a[0-65535]b[0-65535]c[0-65535]d[0-65535] | more than 100,000 hosts
            """)
    void aBadListIsRefusedWithItsFlaw(String list, String flaw) {
        assertThatThrownBy(() -> HostRanges.expand(list))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(flaw);
    }

    @Test
    void exactlyTheLimitIsAccepted() {
        assertThat(HostRanges.expand("r[1-100]n[1-1000]")).hasSize(100_000).doesNotHaveDuplicates();
    }

    @Test
    void aNameTooLongForAHostIsRefusedBeforeItIsMultiplied() {
        assertThatThrownBy(() -> HostRanges.expand("x".repeat(1_000_000) + "[1-99999]"))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("more than 255 characters");
    }

    @Property(seed = "4", tries = 500)
    void anyTextGivesPlainNamesOrARefusal(
            @ForAll @Chars({'n', '0', '7', '-', ',', '[', ']', ' '}) @StringLength(max = 12) String list) {
        try {
            List<String> names = HostRanges.expand(list);
            assertThat(names.isEmpty()).as("only separators give no name").isEqualTo(list.matches("[, ]*"));
            assertThat(names).allMatch(name -> name.matches("[n0-9-]+"));
        } catch (Refusal refusal) {
            assertThat(refusal).hasMessageContaining(list);
        }
    }
}
