// Looks up each line of standard input with libmythes, and prints its items, joined by "|".
// Usage: lookup FILE.idx FILE.dat
#include <cstdio>
#include <iostream>
#include <string>

#include <mythes.hxx>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    MyThes thesaurus(argv[1], argv[2]);
    for (std::string word; std::getline(std::cin, word);) {
        mentry* meanings = nullptr;
        int count = thesaurus.Lookup(word.c_str(), word.size(), &meanings);
        for (int meaning = 0; meaning < count; meaning++)
            for (int item = 0; item < meanings[meaning].count; item++)
                std::cout << meanings[meaning].psyns[item] << '|';
        std::cout << '\n';
        if (count) thesaurus.CleanUpAfterLookup(&meanings, count);
    }
}
