// node client.cjs ROOT ARGUMENTS lists the tools of "tracemark mcp", calls each with its
// entry of the JSON object ARGUMENTS, and prints the answers by tool.
"use strict";

const assert = require("node:assert/strict");
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

(async () => {
  const [root, calls] = [process.argv[2], JSON.parse(process.argv[3])];
  const client = new Client({ name: "test", version: "1" });
  client.onerror = (error) => assert.fail(error);
  await client.connect(new StdioClientTransport({ command: "tracemark", args: ["-C", root, "mcp"], env: process.env }));
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name).sort(), Object.keys(calls).sort());
  const answers = {};
  for (const { name, annotations, outputSchema } of tools) {
    assert.ok(annotations.readOnlyHint && outputSchema.required.includes("notices"), name);
    const call = async (more) => {
      const result = await client.callTool({ name, arguments: { ...calls[name], ...more } });
      assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
      assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
      return result.structuredContent;
    };
    answers[name] = await call();
    // A later page must fit the schema too.
    const cut = (await call({ limit: 1 })).page.cut.at(-1);
    if (cut) await call({ cursor: cut.next });
    assert.ok((await client.callTool({ name, arguments: { unknown: true } })).isError, name);
  }
  await client.close();
  console.log(JSON.stringify(answers));
})();
