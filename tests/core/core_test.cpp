#include <anychess/core/random.hpp>
#include <anychess/core/static_vector.hpp>
#include <anychess/detail/utility/cursor.hpp>

#include "support/catch.hpp"

using namespace anychess;

TEST_CASE("Random gives SplitMix64's published sequence") {
  Random random(1234567);
  CHECK(random.next() == 6457827717110365317U);
  CHECK(random.next() == 3203168211198807973U);
  CHECK(random.next() == 9817491932198370423U);
}

TEST_CASE("A full StaticVector keeps its elements and reports the overflow") {
  const StaticVector<int, 2> list{1, 2, 3};
  CHECK(list == StaticVector<int, 2>{1, 2});
  CHECK(list.has_overflowed());
}

TEST_CASE("A cursor normalizes UTF-8 to ASCII, and keeps byte offsets") {
  detail::Cursor text(
      "\xEF\xBB\xBF"
      "a\xC2\xA0\xE2\x88\x92\xFF\xE2\x80");
  CHECK(text.offset() == 3);
  std::string ascii;
  while (!text.is_at_end()) ascii += text.take();
  CHECK(ascii == "a -???");
}

TEST_CASE("A copy of an Error owns its message") {
  std::optional<Result<int>> original = Error(Cause::range, 3, "index ", 12, " is out of range");
  const Result<int> copy = *original;
  original = Error(Cause::empty, 0, "another ", "message");
  CHECK(copy.error().message == "index 12 is out of range");
  CHECK(copy.error().offset == 3);
}
