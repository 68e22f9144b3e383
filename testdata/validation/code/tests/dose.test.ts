// Verifies: REQ-1
describe("dose", () => {
  it("is limited", () => {});
});

/* Tests_REQ-2: [ The pump shall stop. ] */
test("stops", () => {});

test("sounds", { tag: "@REQ-12" }, async () => {});
