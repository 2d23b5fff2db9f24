package linkproof.launch;

import java.io.IOException;
import java.util.List;

/** All that a rank needs in order to join. */
record Invitation(Venue venue, Token token) {
    /** One word, as PMI allows neither spaces nor equals signs in a value. */
    String encode() {
        return token.secret() + "," + venue.ports().getFirst() + "," + String.join(",", venue.hosts());
    }

    static Invitation decode(String word) throws IOException {
        List<String> parts = List.of(word.split(",", -1));
        if (parts.size() < 3 || parts.contains("") || !parts.get(1).matches("\\d{1,5}")) {
            throw new IOException("rank 0 published no address");
        }
        Venue venue = new Venue(parts.subList(2, parts.size()), List.of(Integer.valueOf(parts.get(1))));
        return new Invitation(venue, new Token(parts.getFirst()));
    }
}
