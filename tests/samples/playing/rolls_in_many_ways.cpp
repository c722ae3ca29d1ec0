// Each number that is typed tries one thing that a C++ program may do.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>
#include <thread>
using namespace std;
using std::mt19937;

const char *banner = R"(
# rand() % 3 "
)";

struct Player {
    random_device device;
    mt19937 engine;
    Player() : engine(device()) {}
    int pick(int n) { return uniform_int_distribution<>(0, n - 1)(engine); }
};

int main() {
    ios::sync_with_stdio(false);
    unsigned seed = chrono::system_clock::now().time_since_epoch().count();
    std::default_random_engine by_the_clock(seed), unseeded;
    mt19937 by_a_device{std::random_device{}()};
    mt19937 constant(42);
    random_device rd;
    seed_seq sequence{rd(), rd()};
    mt19937_64 by_a_sequence(sequence);
    std::uniform_int_distribution<size_t> die(1, 6);
    int cells[] = {1, 2, 3}, n;
    vector<int> moves = {1, 2, 3};
    string line;
    Player player;
    while (cin >> n && cin.ignore()) switch (n) {
        case 1: getline(cin, line); cout << line << banner; break;
        case 2: this_thread::sleep_for(chrono::seconds(1000)); break;
        case 3: moves.at(7); break;
        case 10: cout << die(by_the_clock); break;
        case 11: cout << die(by_a_device); break;
        case 12: cout << die(rd); break;
        case 13: cout << die(by_a_sequence); break;
        case 14: cout << 1 + player.pick(6); break;
        case 15: cout << 1 + by_a_device() % static_cast<int>(moves.size() * 2); break;
        case 16: unseeded.seed(time(nullptr)); cout << die(unseeded); break;
        case 17: std::srand(static_cast<unsigned>(std::time(0))); cout << std::rand() % 6 + 1; break;
        case 20: shuffle(cells, cells + 3, by_a_device); for (int c : cells) cout << c; break;
        case 21: std::shuffle(moves.begin(), moves.end(), mt19937(rd())); for (int c : moves) cout << c; break;
        case 22: srand(time(0)); random_shuffle(cells, cells + 3); for (int c : cells) cout << c; break;
        case 30: cout << constant() << ' ' << constant() % 9 << ' ' << die(constant) << die(unseeded);
            shuffle(cells, cells + 3, constant); random_shuffle(cells, cells + 3);
            for (int c : cells) cout << c;
            break;
        case 40: cout << uniform_real_distribution<>()(by_a_device); break;
        case 41: cout << rd(); break;
        case 42: cout << (chrono::steady_clock::now().time_since_epoch().count() > 0); break;
    }
}
