package linkproof.preset;

import linkproof.schedule.Pattern;

/** A pattern with its settings, which include those of the whole run. */
public record Stage(String name, Pattern pattern, Settings settings) {}
