// Verifies: REQ-1
TEST(Dose, IsLimited) {}

TEST_F(Line, Stops) {
  RecordProperty("requirement", "REQ-2");
}

TEST_CASE("sounds", "[REQ-12]") {}
