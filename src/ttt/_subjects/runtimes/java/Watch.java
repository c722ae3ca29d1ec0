package ttt_helper;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** java.py sends a program's chance, clocks and sleeps here. terminal.py explains the notes. */
public final class Watch {
    private static Generator shared;
    private static long generators;
    private static String lastNote = "";

    /** A real generator. The script picks its seed, so that a game can be played again. */
    public static class Generator extends Random {
        public Generator() {
            this(new Random(Long.parseLong(System.getenv("TTT_SEED")) + 1000003L * generators++).nextLong());
        }

        public Generator(long seed) {
            super(seed);
            note("seeds");
        }

        @Override
        protected int next(int bits) {
            note("uses Java's Random");
            return super.next(bits);
        }
    }

    public static Generator current() {
        if (shared == null) shared = new Generator();
        return shared;
    }

    public static double nextDouble() {
        return current().nextDouble();
    }

    public static void mix(List<?> list) {
        Collections.shuffle(list, current());
    }

    public static void mix(List<?> list, Random generator) {
        Collections.shuffle(list, generator);
    }

    public static long clock(long reading) {
        note("reads the clock");
        return reading;
    }

    public static void skipSleep(Object... length) throws InterruptedException {}

    private static void note(String text) {
        if (text.equals(lastNote) && text.startsWith("uses")) return;
        lastNote = text;
        try {
            byte[] line = (text + "\n").getBytes();
            Files.write(Paths.get(System.getenv("TTT_NOTES")), line, StandardOpenOption.APPEND);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
