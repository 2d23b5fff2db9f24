package linkproof.preset;

import linkproof.schedule.Pattern;

/** A pattern with its settings, which include those of the whole run. */
public record Stage(String name, Pattern pattern, Settings settings) {
    public Stage overriddenBy(Settings stronger) {
        return new Stage(name, pattern, settings.overriddenBy(stronger));
    }

    /** Whether it runs one transfer at a time. */
    public boolean isSerial() {
        return pattern != Pattern.PARTNERS
                && !settings.get(Keys.PARALLEL)
                && settings.find(Keys.NICS_AT_ONCE).orElse(1) == 1;
    }
}
