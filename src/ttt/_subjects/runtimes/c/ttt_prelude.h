/* What rewriting.py makes a program call. This comes before its first line, and includes nothing,
 * since a header's names might clash with the program's own. chance.c explains "free". */
#ifdef __cplusplus
extern "C" {
#endif
unsigned long long ttt_host_use(const char *source); /* rules out a proof, and gives random bits */
long long ttt_host_roll(long long width);
long long ttt_host_rand_below(long long limit);
void ttt_host_read_a_seed(void);
int ttt_host_take_the_seed(void);
void ttt_host_seed(int generator, unsigned seed); /* 0 is rand, and 1 is random */
int ttt_host_is_free(int generator);
long long ttt_host_time(void *result);
int ttt_host_sleep(void);
int ttt_host_system(const char *command);
int ttt_host_getch(void);
void ttt_host_end(void) __attribute__((noreturn));
#ifdef __cplusplus
}

namespace ttt_host {

template <class Real, bool is_a_device> struct Engine : Real {
    typedef typename Real::result_type result_type;
    using Real::Real;
    bool is_free = is_a_device || ttt_host_take_the_seed();

    template <class... Seed> void seed(Seed &&...seed) {
        Real::seed(seed...);
        is_free = ttt_host_take_the_seed();
    }
    result_type operator()() {
        if (!is_free) return Real::operator()();
        auto bits = ttt_host_use(is_a_device ? "std::random_device" : "a generator's raw numbers");
        return Real::min() + bits % (Real::max() - Real::min());
    }
    result_type as_a_seed() { return 1; } /* a free generator never uses its seed */
};

template <class Other> bool is_free(const Other &) { return false; }
template <class Real, bool is_a_device> bool is_free(const Engine<Real, is_a_device> &engine) {
    return engine.is_free;
}

template <class Real> struct Uniform : Real {
    typedef typename Real::result_type result_type;
    using Real::Real;

    template <class Generator> result_type operator()(Generator &generator) {
        return (*this)(generator, this->param());
    }
    template <class Generator>
    result_type operator()(Generator &generator, const typename Real::param_type &range) {
        long long width = 1ULL + range.b() - range.a();
        if (!is_free(generator) || width < 1) return Real::operator()(generator, range);
        return range.a() + ttt_host_roll(width);
    }
};

template <class Item> void iter_swap(Item *one, Item *other) {
    Item kept = static_cast<Item &&>(*one);
    *one = static_cast<Item &&>(*other);
    *other = static_cast<Item &&>(kept);
}

/* The calls find std's own `shuffle` and `iter_swap` by the types of their arguments. */
template <class Iterator, class Generator>
void shuffle_with(Iterator first, Iterator last, Generator &&generator) {
    if (!is_free(generator)) return (void)shuffle(first, last, generator);
    for (; last - first > 1; ++first)
        if (long long offset = ttt_host_roll(last - first)) iter_swap(first, first + offset);
}

}
#endif
