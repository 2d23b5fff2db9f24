package linkproof.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class HashIndexTest {
    @Property(seed = "8", tries = 100)
    void anIndexTellsKeysWithOneHashApart(@ForAll @Size(min = 1, max = 300) Set<Integer> distinct) {
        List<Integer> keys = List.copyOf(distinct);
        var index = new HashIndex();
        for (int position = 0; position < keys.size(); position++) {
            int key = keys.get(position);
            assertThat(index.find(key % 7, at -> keys.get(at) == key)).isEqualTo(HashIndex.ABSENT);
            index.add(key % 7, position);
        }

        assertThat(keys).allMatch(key -> index.find(key % 7, at -> keys.get(at).equals(key)) == keys.indexOf(key));
    }
}
