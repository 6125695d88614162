#include <sys/wait.h>

#include <csignal>
#include <random>

#include <boost/test/unit_test.hpp>

#include "cache.hpp"
#include "support.hpp"

using lockstep::support::disk_cache;
using lockstep::support::strings;

struct cache_sandbox : sandbox {
  [[nodiscard]] std::vector<fs::path> files() const { return {fs::directory_iterator(cache), {}}; }

  [[nodiscard]] std::uintmax_t bytes() const {
    std::uintmax_t total = 0;
    for (const fs::path& file : files()) total += fs::file_size(file);
    return total;
  }
};

BOOST_FIXTURE_TEST_SUITE(cache, cache_sandbox)

BOOST_AUTO_TEST_CASE(every_cut_and_every_changed_byte_is_noticed) {
  const disk_cache disk;
  const strings record{"log", "", std::string("a\0b", 3)};
  disk.store({"a", "bc"}, record);
  BOOST_CHECK(disk.find({"a", "bc"}) == record && !disk.find({"ab", "c"}));
  const fs::path entry = files().at(0);
  const std::string whole = lockstep::support::contents_of(entry).value_or("");
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 1;
    for (const std::string& damaged : {changed, whole.substr(0, at), whole + changed[at]}) {
      std::ofstream(entry) << damaged;
      BOOST_CHECK(!disk.find({"a", "bc"}));
    }
  }
  disk.store({"other"}, record);
  fs::remove(entry);
  fs::rename(files().at(0), entry);
  BOOST_CHECK(!disk.find({"a", "bc"}));
}

BOOST_AUTO_TEST_CASE(it_is_private) {
  const disk_cache disk;
  disk.store({"key"}, {"code"});
  const fs::path entry = files().at(0);
  BOOST_CHECK(fs::status(cache).permissions() == fs::perms::owner_all);
  BOOST_CHECK(fs::status(entry).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  fs::permissions(entry, fs::perms::others_write, fs::perm_options::add);
  BOOST_CHECK(!disk.find({"key"}));
  disk.store({"key"}, {"code"});
  if (chown(entry.c_str(), geteuid() + 1, getegid()) == 0) BOOST_CHECK(!disk.find({"key"}));
}

BOOST_AUTO_TEST_CASE(the_entries_used_longest_ago_go_and_no_other_file_does) {
  const setting limit("LOCKSTEP_CACHE_BYTES", "3500");
  const disk_cache disk;
  const strings record{std::string(1000, 'x')};
  write("new/cache/notes.txt", "");
  write("new/cache/unfinished-abcdef.lockstep-kernel", "left by a kill");
  for (const char* key : {"a", "b", "c", "d"}) {
    for (const fs::path& file : files()) fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
    BOOST_CHECK_EQUAL(disk.find({"a"}).has_value(), *key != 'a');
    disk.store({key}, record);
  }
  disk.store({"too large"}, {std::string(4000, 'x')});
  BOOST_CHECK(disk.find({"a"}) && !disk.find({"b"}) && disk.find({"c"}) && disk.find({"d"}));
  BOOST_CHECK(bytes() <= 3500 && files().size() == 4 && fs::exists(cache / "notes.txt"));
}

BOOST_AUTO_TEST_CASE(writers_that_race_and_are_killed_leave_whole_entries) {
  const disk_cache disk;
  const auto record = [](char letter) { return strings{std::string(1 << 20, letter)}; };
  disk.store({"key"}, record('a'));
  std::mt19937 random(6);
  for (int round = 0; round < 8; ++round) {
    std::vector<pid_t> writers;
    for (const char letter : {'a', 'b', 'c'}) {
      if (writers.emplace_back(fork()) != 0) continue;
      for (;;) disk.store({"key"}, record(letter));
    }
    for (const pid_t writer : writers) {
      for (auto reads = 1 + random() % 8; reads > 0; --reads) {
        const strings found = disk.find({"key"}).value_or(strings{"missing"});
        BOOST_CHECK(found == record(found[0][0]));
      }
      BOOST_REQUIRE(writer > 0);
      kill(writer, SIGKILL);
      waitpid(writer, nullptr, 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_environment_places_it_or_turns_it_off) {
  const auto stores_with = [](const char* variable, const fs::path& value) {
    const setting changed(variable, value);
    disk_cache().store({"key"}, {"code"});
    return disk_cache().find({"key"}).has_value();
  };
  write("file", "");
  BOOST_CHECK(!stores_with("LOCKSTEP_CACHE_DIR", folder / "file/below"));
  BOOST_CHECK(!stores_with("LOCKSTEP_CACHE_BYTES", "0") && !fs::exists(cache));
  {
    const setting no_number("LOCKSTEP_CACHE_BYTES", "1G");
    BOOST_CHECK(mentions(error_from([] { return rtc::cuda_program({"", {}}); }), "LOCKSTEP_CACHE_BYTES is '1G'"));
  }

  const setting unnamed("LOCKSTEP_CACHE_DIR", "");
  const setting relative("XDG_CACHE_HOME", "not absolute");
  BOOST_CHECK(stores_with("XDG_CACHE_HOME", folder / "xdg") && fs::exists(folder / "xdg/lockstep"));
  BOOST_CHECK(stores_with("HOME", folder) && fs::exists(folder / ".cache/lockstep"));
}

BOOST_AUTO_TEST_SUITE_END()
