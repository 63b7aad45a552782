#pragma once

#include <vector>

#include "shuffle/shuffle.h"

// The list of a spilled run's blocks takes a few thousandths of their size, so it outgrows any
// budget in the end. It is then spilled too, as a tree of index pages.

namespace quern {

// Adds a block to the list, and replaces each full set of like entries at its end by a page.
void append_to_index(std::vector<Block>& index, Block block, SpillFile& file);

// Writes a page that lists these entries.
Block write_index_page(std::span<const Block> entries, SpillFile& file);

// Walks the blocks of a run that may hold records of a partition, and reads pages on the way.
class BlockWalk {
 public:
  BlockWalk(const Shuffle& shuffle, const Run& run, const Partition& partition);

  bool is_done() const { return levels_.empty(); }
  const Block& block() const { return levels_.back().rest.front(); }
  void advance();

  // Goes on to the last block with a lower label, if that is yet to come.
  void skip_to(Str label);

 private:
  struct Level {
    std::vector<Block> page;
    std::span<const Block> rest;  // after the entry whose page is being walked
  };

  void descend();

  const Shuffle* shuffle_;
  const Run* run_;
  Partition partition_;
  std::vector<Level> levels_;
};

}  // namespace quern
