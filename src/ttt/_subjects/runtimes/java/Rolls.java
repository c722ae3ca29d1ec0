package ttt_host;

import java.util.*;

/** The rolls and the clock of one turn, as its script fixes them. choices.py explains scripts. */
public final class Rolls {
    private static final int MOST_BRANCHES = Integer.parseInt(System.getenv("TTT_MOST_BRANCHES"));
    private static final List<Integer> WIDTHS = new ArrayList<>();
    private static String script;
    private static int branchesLeft;
    private static SplittableRandom spare; // for what the script leaves open
    private static boolean hasRolled;
    private static String unseenSource;
    private static long time; // in nanoseconds, as the program last saw it
    private static Long clockOffset; // from the real clock, once this turn has read it

    static void reset() {
        unseenSource = "";
        time = 1_800_000_000_000_000_000L;
    }

    static synchronized void begin(String newScript) {
        script = newScript;
        WIDTHS.clear();
        branchesLeft = MOST_BRANCHES;
        spare = new SplittableRandom(script.startsWith("s") ? script.hashCode() : 0);
        hasRolled = false;
        clockOffset = null;
    }

    /** Past the cap it samples, which also ends a loop that rolls until a cell is free. */
    static synchronized int below(int width) {
        if (width == 1) return 0;
        hasRolled = true;
        if (script.startsWith("s") || branchesLeft == 0) return spare.nextInt(width);
        String[] words = script.replace("e", "").split(",");
        String word = WIDTHS.size() < words.length ? words[WIDTHS.size()] : "";
        WIDTHS.add(width);
        branchesLeft /= width;
        return word.matches("\\d{1,9}") ? Math.min(Integer.parseInt(word), width - 1) : 0;
    }

    /** Rules out a proof. */
    static synchronized void note(String source) {
        if (unseenSource.isEmpty()) unseenSource = source;
    }

    /** 32 bits that the same script gives again. */
    static synchronized int sample() {
        note("a random number other than a choice among a few");
        hasRolled = true;
        return spare.nextInt();
    }

    /** The script fixes a turn's first reading. Then it runs, so a timed search gets its time. */
    public static synchronized long nanoTime() {
        if (clockOffset == null) {
            note("the clock");
            hasRolled |= script.startsWith("s");
            time += spare.nextLong(4_000_000_000L);
            clockOffset = time - System.nanoTime();
        } else {
            time = System.nanoTime() + clockOffset;
        }
        return time;
    }

    public static long currentTimeMillis() {
        return nanoTime() / 1_000_000;
    }

    static synchronized void addTo(Report report) {
        if (script.startsWith("e")) report.with("widths", WIDTHS).with("capped", branchesLeft == 0);
        report.with("script", hasRolled ? script : "").with("unseen_source", unseenSource);
    }
}
