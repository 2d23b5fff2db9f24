package linkproof.retest;

import java.util.HashMap;
import java.util.Map;

/** How often each question has been put to the fabric. Every retest draws on a finite allowance, so retesting ends. */
final class RetestBudget {
    private final Map<Record, Integer> spent = new HashMap<>();

    boolean allows(Record question, int most) {
        return spent.getOrDefault(question, 0) < most;
    }

    /** Takes one from a question's allowance, if any is left. */
    boolean spend(Record question, int most) {
        boolean allowed = allows(question, most);
        if (allowed) {
            spent.merge(question, 1, Integer::sum);
        }
        return allowed;
    }
}
