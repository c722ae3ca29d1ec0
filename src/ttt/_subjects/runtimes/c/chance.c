/* The rolls of one turn, as its script fixes them. _model/choices.py explains scripts.
 *
 * A generator is *free* once it is seeded from a clock or a device: it might then give any numbers.
 * One that is not free plays one way only, so it runs for real. */

#define MOST_LISTED 200 /* a turn with more rolls is repeated by its script instead */

static const char *script, *script_left, *unseen_source;
static long long most_branches, branches_left, widths[MOST_LISTED], rolls[MOST_LISTED];
static long long width_count, roll_count;
static unsigned long long spare_state;
static int has_a_fresh_seed; /* a clock or a device has been read, for a seeding that is to come */

/* SplitMix64, for the numbers that the script leaves open. The same script gives the same ones. */
static unsigned long long spare(void) {
    unsigned long long bits = spare_state += 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
    return bits ^ bits >> 31;
}

unsigned long long ttt_host_use(const char *source) {
    if (!unseen_source) unseen_source = source;
    return spare();
}

long long ttt_host_roll(long long width) {
    if (width < 2) return (long long)(spare() >> 1) % width; /* 0 does what it does for real */
    if (!is_main_thread) return ttt_host_use("random numbers in a thread") % width;
    int is_branching = *script == 'e' && branches_left > 0;
    long long value = is_branching ? 0 : spare() % width;
    if (*script_left) {
        value = atoll(script_left) % width;
        script_left += strcspn(script_left, ",");
        script_left += *script_left == ',';
    }
    if (is_branching) {
        widths[width_count++] = width;
        branches_left /= width;
    }
    if (roll_count < MOST_LISTED) rolls[roll_count] = value;
    roll_count++;
    return value;
}

void ttt_host_read_a_seed(void) { has_a_fresh_seed = 1; }

int ttt_host_take_the_seed(void) {
    int is_fresh = has_a_fresh_seed;
    has_a_fresh_seed = 0;
    return is_fresh;
}

static long next_of_rand(void) { return rand(); }

/* C's generators. While one is free, its real numbers come from the script, and no roll takes any.
 * So if it has moved on, the program has used it in some other way. */
static struct generator {
    const char *name;
    void (*seed)(unsigned);
    long (*next)(void);
    int is_free;
    long first_numbers[2];
} generators[] = {
    {"C's rand", srand, next_of_rand},
#if !defined __GLIBC__ && !defined _WIN32 /* in glibc, rand and random are one */
    {"C's random", srandom, random},
#endif
};
#define GENERATORS (int)(sizeof generators / sizeof *generators)

static void seed_from_the_script(struct generator *generator) {
    unsigned seed = spare();
    generator->seed(seed);
    for (int i = 0; i < 2; i++) generator->first_numbers[i] = generator->next();
    generator->seed(seed);
}

static void note_other_uses(struct generator *generator) {
    for (int i = 0; i < 2 && generator->is_free; i++)
        if (generator->next() != generator->first_numbers[i]) ttt_host_use(generator->name);
}

void ttt_host_seed(int number, unsigned seed) {
    struct generator *generator = &generators[number % GENERATORS];
    note_other_uses(generator);
    generator->is_free = ttt_host_take_the_seed();
    if (generator->is_free) seed_from_the_script(generator);
    else generator->seed(seed);
}

int ttt_host_is_free(int number) { return generators[number % GENERATORS].is_free; }

long long ttt_host_rand_below(long long limit) {
    return ttt_host_roll(llabs(limit) > RAND_MAX ? RAND_MAX + 1LL : llabs(limit));
}

/* The script picks the second at which the program starts. A busy wait must still end. */
long long ttt_host_time(void *result) {
    static time_t start, real_start;
    static long long readings;
    time_t second = ttt_host_use("the clock") % 1000000;
    if (!readings++) {
        start = 1700000000 + second;
        real_start = time(NULL);
    }
    time_t now = start + (readings > 100 ? time(NULL) - real_start : 0);
    if (result) *(time_t *)result = now;
    return now;
}

static void begin_rolls(const char *new_script) {
    script = new_script;
    script_left = *script == 's' ? "" : script + (*script == 'e');
    unseen_source = NULL;
    branches_left = most_branches;
    width_count = roll_count = spare_state = 0;
    for (const char *sign = script; *sign; sign++) spare_state = spare() + *sign;
    for (int i = 0; i < GENERATORS; i++)
        if (generators[i].is_free) seed_from_the_script(&generators[i]);
}

/* Older Windows does not know %lld. */
static void send_numbers(const long long *numbers, long long count) {
    for (int i = 0; i < count; i++) fprintf(replies, i ? ",%.0f" : "%.0f", (double)numbers[i]);
}

static void send_rolls(void) {
    for (int i = 0; i < GENERATORS; i++) note_other_uses(&generators[i]);
    if (ttt_host_take_the_seed()) ttt_host_use("the clock"); /* it went to no known generator */
    fputs("\"widths\": [", replies);
    send_numbers(widths, width_count);
    fputs("], \"script\": \"", replies);
    if (unseen_source || roll_count > MOST_LISTED) fputs(script, replies);
    else send_numbers(rolls, roll_count);
    fprintf(replies, "\", \"capped\": %s", branches_left ? "false" : "true");
    if (unseen_source) fprintf(replies, ", \"unseen_source\": \"%s\"", unseen_source);
}
