package linkproof.packing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PackerTest {
    @Property(seed = "8", tries = 200)
    void numbersAndTextReadBack(@ForAll List<Long> numbers, @ForAll String text) {
        var out = new Packer(0, 0);
        numbers.forEach(out::whole);
        out.text(text);

        var in = new Unpacker(out.bytes().array(), 0);
        assertThat(Stream.generate(in::whole).limit(numbers.size())).containsExactlyElementsOf(numbers);
        assertThat(in.text()).isEqualTo(text);
        assertThat(in.position()).isEqualTo(out.bytes().limit());
    }
}
