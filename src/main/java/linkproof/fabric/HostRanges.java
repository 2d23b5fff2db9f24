package linkproof.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import linkproof.Refusal;

/** Host lists as Slurm and pdsh write them: {@code login1,rack[1-2]-node[001-016,020]-ib}. */
public final class HostRanges {
    public static final int MOST_HOSTS = 100_000;

    private static final int LONGEST_NAME = 255;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18}))?");
    private static final Pattern TOKEN = Pattern.compile("\\[([^\\[\\]]*+)]|([^\\[\\],\\s]++)|[,\\s]++");

    private HostRanges() {}

    /** A stretch of a name: text that all hosts share, or the numbers in one pair of brackets. */
    private sealed interface Piece {
        double count();

        int longest();

        Stream<String> spellings();
    }

    private record Text(String text) implements Piece {
        @Override
        public double count() {
            return 1;
        }

        @Override
        public int longest() {
            return text.length();
        }

        @Override
        public Stream<String> spellings() {
            return Stream.of(text);
        }
    }

    private record Bracket(List<NumberRange> ranges) implements Piece {
        @Override
        public double count() {
            return ranges.stream()
                    .mapToDouble(range -> range.last - range.first + 1)
                    .sum();
        }

        @Override
        public int longest() {
            return ranges.stream()
                    .mapToInt(range -> range.spell(range.last).length())
                    .max()
                    .orElse(0);
        }

        @Override
        public Stream<String> spellings() {
            return ranges.stream()
                    .flatMap(range ->
                            LongStream.rangeClosed(range.first, range.last).mapToObj(range::spell));
        }
    }

    /** The first number, as it was typed, sets the padding of all. */
    private record NumberRange(long first, long last, int width) {
        String spell(long number) {
            String digits = Long.toString(number);
            return "0".repeat(Math.max(0, width - digits.length())) + digits;
        }
    }

    /** The names in the order written, repeats included. Commas or white space part them. */
    public static List<String> expand(String list) {
        List<List<Piece>> names = parse(list);
        double count = names.stream()
                .mapToDouble(name -> name.stream().mapToDouble(Piece::count).reduce(1, (a, b) -> a * b))
                .sum();
        if (count > MOST_HOSTS) {
            throw refusal(list, "names more than 100,000 hosts. Check its ranges.");
        }
        if (names.stream()
                .anyMatch(name -> name.stream().mapToInt(Piece::longest).sum() > LONGEST_NAME)) {
            throw refusal(list, "holds a name of more than " + LONGEST_NAME + " characters. Part names with commas.");
        }
        return names.stream().flatMap(name -> spell(name).stream()).toList();
    }

    private static List<List<Piece>> parse(String list) {
        List<List<Piece>> names = new ArrayList<>();
        names.add(new ArrayList<>());
        Matcher token = TOKEN.matcher(list);
        for (int at = 0; at < list.length(); at = token.end()) {
            if (!token.region(at, list.length()).lookingAt()) {
                throw refusal(list, "has a bracket without its match. Write ranges as node[01-16,20].");
            }
            if (token.group(1) != null) {
                names.getLast().add(bracket(token.group(1), list));
            } else if (token.group(2) != null) {
                names.getLast().add(new Text(token.group(2)));
            } else {
                names.add(new ArrayList<>());
            }
        }
        names.removeIf(List::isEmpty);
        return names;
    }

    private static Bracket bracket(String inside, String list) {
        List<NumberRange> ranges = new ArrayList<>();
        for (String text : inside.split(",", -1)) {
            Matcher range = RANGE.matcher(text.strip());
            if (!range.matches()) {
                throw refusal(
                        list, "has '" + brief(text) + "' in brackets. Write numbers there, as in node[01-16,20].");
            }
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            if (last < first) {
                throw refusal(
                        list, "has the range " + text.strip() + ", which runs backwards. Put the lower number first.");
            }
            ranges.add(new NumberRange(first, last, range.group(1).length()));
        }
        return new Bracket(ranges);
    }

    private static List<String> spell(List<Piece> name) {
        List<String> heads = List.of("");
        for (Piece piece : name) {
            heads = heads.stream()
                    .flatMap(head -> piece.spellings().map(head::concat))
                    .toList();
        }
        return heads;
    }

    private static Refusal refusal(String list, String problem) {
        return new Refusal("The host list '" + brief(list) + "' " + problem);
    }

    private static String brief(String text) {
        return text.length() <= 60 ? text : text.substring(0, 60) + "...";
    }
}
