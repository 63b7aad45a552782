"""An mrjob script of two steps: counts words, then lists the commonest word of each length."""

from mrjob.job import MRJob
from mrjob.step import MRStep


class WordLengths(MRJob):
    def steps(self):
        return [
            MRStep(mapper=self.words, combiner=self.total, reducer=self.total),
            MRStep(mapper=self.by_length, reducer=self.commonest),
        ]

    def words(self, _, line):
        self.increment_counter("text", "lines")
        for word in line.split():
            yield word, 1

    def total(self, word, counts):
        yield word, sum(counts)

    def by_length(self, word, count):
        yield len(word), (count, word)

    def commonest(self, length, words):
        yield length, max(words)


if __name__ == "__main__":
    WordLengths.run()
