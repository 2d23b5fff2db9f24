package linkproof.preset;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import linkproof.fabric.Memory;
import linkproof.preset.Trait.InSeriesKey;
import org.junit.jupiter.api.Test;

class SettingsTest {
    @Test
    void aRecordKeepsTheSettingsThatThisReleaseKnows() {
        Settings settings = Settings.recorded(Map.of("colour", "blue", "memory", "quantum", "paths", " 4"));

        assertThat(settings.get(Keys.PATHS)).isEqualTo(4);
        assertThat(settings.get(Keys.MEMORY)).isEqualTo(Memory.HOST);
    }

    @Test
    void seriesKeysHaveTheOrderOfStoredHistories() {
        Map<Integer, String> byPlace = new TreeMap<>();
        for (Setting<?> setting : Keys.all()) {
            setting.trait(InSeriesKey.class).ifPresent(trait -> byPlace.put(trait.place(), setting.key()));
        }

        assertThat(String.join(" ", byPlace.values()))
                .isEqualTo("measure pairs same-node parallel nics-at-once bidirectional paths window flush-every "
                        + "iterations memory src-memory dst-memory gid-index traffic-class service-level");
    }
}
