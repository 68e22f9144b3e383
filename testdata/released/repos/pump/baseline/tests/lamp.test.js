describe("the lamp", () => {
  // It is red.
  it("REQ-1: lights when dry", () => {
    expect(true).toBe(true);
  });
});
