package ttt_host;

import java.util.*;

/** Stands in for Random. Without a seed, the script decides each roll. */
public class ForcedRandom extends Random {
    /** Takes the place of a time that is only a seed. */
    public static final long ANY_SEED = 0x7474745f686f7374L;

    private Random seeded; // the real generator, if there is a seed

    public ForcedRandom() {
        this(ANY_SEED);
    }

    public ForcedRandom(long seed) {
        super(seed); // which calls setSeed
    }

    @Override
    public void setSeed(long seed) {
        super.setSeed(seed);
        seeded = seed == ANY_SEED ? null : new Random(seed);
    }

    /** All that is not enumerated below is built on this. */
    @Override
    protected int next(int bits) {
        return (seeded != null ? seeded.nextInt() : Rolls.sample()) >>> (32 - bits);
    }

    @Override
    public int nextInt(int width) {
        return seeded != null || width <= 0 ? super.nextInt(width) : Rolls.below(width);
    }

    public int nextInt(int first, int end) {
        int width = end - first; // which may overflow
        if (seeded == null && end > first && width > 0) return first + Rolls.below(width);
        Random real = seeded != null ? seeded : new Random(nextLong());
        return real.ints(1, first, end).sum(); // the same number, in a way that Java 8 has too
    }

    @Override
    public boolean nextBoolean() {
        return nextInt(2) == 1;
    }

    /** Takes the place of nextDouble. Random's 48 bits never give the 35 highest fractions. */
    public Fraction fraction() {
        if (seeded != null) return new Fraction(nextDouble(), 0);
        return new Fraction(0, (1L << 53) - (this instanceof Unseeded ? 1 : 36));
    }

    public static double random() {
        return new ForcedRandom().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, new ForcedRandom());
    }

    public static void shuffle(List<?> list, Random generator) {
        Collections.shuffle(list, generator);
    }

    /** Stands in for ThreadLocalRandom and SecureRandom, whose numbers no seed fixes. */
    public static class Unseeded extends ForcedRandom {
        public static Unseeded current() {
            return new Unseeded();
        }

        @Override
        public void setSeed(long seed) {}
    }
}
