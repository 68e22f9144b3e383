package compat_test

import (
	"fmt"
	"strings"
	"testing"
)

// operationOf returns an API whose only operation, POST /a, has some members.
func operationOf(version, members string) files {
	return files{"api.yaml": fmt.Sprintf("openapi: %s\npaths: {/a: {post: {%s}}}\n", version, members) + components}
}

func requestOf(version, schema string) files {
	return operationOf(version, "requestBody: {content: {a/b: {schema: "+schema+"}}}")
}

func responseOf(version, schema string) files {
	return operationOf(version, "responses: {200: {content: {a/b: {schema: "+schema+"}}}}")
}

// expectEach compares the two sides of each edit, which build makes into files.
func expectEach(t *testing.T, build func(text string) files, edits []edit) {
	t.Helper()
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) { expect(t, compare(t, build(e.old), build(e.now)), e.want) })
	}
}

const (
	components  = "components: {schemas: {Text: {type: string}}}\n"
	textRef     = `$ref: "#/components/schemas/Text"`
	typeChanged = "breaking type-changed POST /a"
)

// Verifies: REQ-CONTRACTS
func TestNullInARequest(t *testing.T) {
	const orNull = `{type: [string, "null"]}`
	expectEach(t, func(schema string) files { return requestOf("3.1.0", schema) }, []edit{
		{"nullable means nothing", orNull, "{type: string, nullable: true}", typeChanged},
		{"tools still read nullable", "{type: string, nullable: true}", "{type: string}", typeChanged},
		{"nullable is put right", "{type: string, nullable: true}", orNull, ""},
		{"an enum lacks null", `{anyOf: [{type: string, enum: [a]}, {type: "null"}]}`,
			`{type: [string, "null"], enum: [a]}`, typeChanged},
		{"an enum has null", `{anyOf: [{type: string, enum: [a]}, {type: "null"}]}`,
			`{type: [string, "null"], enum: [a, null]}`, ""},
		{"a const refuses null", `{anyOf: [{const: a}, {const: null}]}`, "{const: a}", typeChanged},
		{"a null that the type refused", "{type: string, enum: [a, null]}", "{type: string, enum: [a]}", ""},
		{"a part of an allOf refuses it", orNull, "{allOf: [" + orNull + ", {" + textRef + "}]}", typeChanged},
		{"one of three branches", `{anyOf: [{type: string}, {type: array}, {type: "null"}]}`,
			"{anyOf: [{type: string}, {type: array}]}", typeChanged},
		{"null moves into a branch", `{anyOf: [{type: string}, {type: array}, {type: "null"}]}`,
			"{anyOf: [" + orNull + ", {type: array}]}", ""},
		{"an unquoted null names no type", orNull, "{type: [string, null]}", "unknown not-modelled POST /a"},
		{"null is not its text", `{enum: [a, "null"]}`, "{enum: [a, ~]}",
			"breaking enum-value-removed POST /a | compatible type-changed POST /a"},
		{"a default of null is a default", "{default: null}", "{}", "maybe default-changed POST /a"},
		{"a const of null is a const", "{}", "{const: }", "breaking constraint-changed POST /a"},
	})
	const nullable = "{type: string, nullable: true}"
	expectEach(t, func(schema string) files { return requestOf("3.0.3", schema) }, []edit{
		{"nullable beside a reference", nullable, "{nullable: true, " + textRef + "}", typeChanged},
		{"nullable beside an allOf", nullable, "{nullable: true, allOf: [{" + textRef + "}]}", typeChanged},
		{"tools read it there", "{nullable: true, allOf: [{" + textRef + "}]}", "{allOf: [{" + textRef + "}]}",
			typeChanged},
		{"tools read it without a type", "{nullable: true}", "{}", typeChanged},
		{"nullable does not widen an enum", "{type: string, nullable: true, enum: [a, null]}",
			"{type: string, nullable: true, enum: [a]}", typeChanged},
	})
}

// Verifies: REQ-CONTRACTS
func TestWhatStandsBesideAReferenceCountsOnlyInLaterDialects(t *testing.T) {
	const inPlace, beside = "{type: string, maxLength: 5}", "{maxLength: 5, " + textRef + "}"
	expect(t, compare(t, responseOf("3.1.0", inPlace), responseOf("3.1.0", beside)), "")
	got := compare(t, responseOf("3.0.3", inPlace), responseOf("3.0.3", beside))
	expect(t, got, "maybe constraint-changed POST /a")
	if !strings.Contains(got[0].Findings[0].Message, "OpenAPI 3.0 ignores what stands beside $ref") {
		t.Errorf("got %+v", got[0].Findings)
	}
	for dialect, want := range map[string]string{"draft-07": "maybe constraint-changed a", "draft/2020-12": ""} {
		schemaWith := func(items string) files {
			const schema = "$schema: http://json-schema.org/%s/schema\nitems: %s\n"
			return files{"a.yaml": fmt.Sprintf(schema, dialect, items) + components}
		}
		expect(t, compare(t, schemaWith(inPlace), schemaWith(beside)), want)
	}
}

// Verifies: REQ-CONTRACTS
func TestANewPropertyIsHeldToWhatItsNameMeant(t *testing.T) {
	const added = "compatible property-added POST /a"
	const patterned = `patternProperties: {"^x": {type: string}}`
	expectEach(t, func(members string) files { return requestOf("3.1.0", "{"+members+"}") }, []edit{
		{"it narrows a pattern", patterned, patterned + ", properties: {xa: {maxLength: 1}}",
			"breaking constraint-changed POST /a | " + added},
		{"it only describes one", patterned, patterned + ", properties: {xa: {title: A}}", added},
		{"it fits no pattern", patterned, patterned + ", properties: {a: {type: integer}}", added},
		{"a pattern that cannot be tried", `patternProperties: {"(?!y)": {}}`,
			`patternProperties: {"(?!y)": {}}, properties: {a: {}}`, added + " | unknown not-modelled POST /a"},
		{"it narrows the other properties", "unevaluatedProperties: {type: string}",
			"unevaluatedProperties: {type: string}, properties: {a: {type: integer}}", typeChanged + " | " + added},
	})
}

// Verifies: REQ-CONTRACTS
func TestABranchThatTakesMoreMayMeetAnother(t *testing.T) {
	const wider = "compatible constraint-changed POST /a"
	tagged := func(kind, size string) string {
		const branch = "{type: object, required: [kind], properties: {kind: {const: %s}, size: {maximum: %s}}}"
		return fmt.Sprintf(branch, kind, size)
	}
	expectEach(t, func(branches string) files { return requestOf("3.1.0", "{oneOf: ["+branches+"]}") }, []edit{
		{"bounds meet", "{type: integer, maximum: 5}, {type: integer, minimum: 6}",
			"{type: integer, maximum: 7}, {type: integer, minimum: 6}", wider + " | maybe branches-overlap POST /a"},
		{"a tag keeps them apart", tagged("a", "1") + ", " + tagged("b", "1"),
			tagged("a", "2") + ", " + tagged("b", "1"), wider},
		{"a new tag", tagged("a", "1"), tagged("a", "1") + ", " + tagged("b", "1"), "compatible branch-added POST /a"},
		{"a new value", "{const: a}", "{const: a}, {const: b}", "compatible branch-added POST /a"},
	})
	// The earlier schema refuses a 7, which fitted both branches.
	const rest = "}, {type: integer, minimum: 6}]}"
	expect(t, compare(t, responseOf("3.1.0", "{oneOf: [{maximum: 7"+rest),
		responseOf("3.1.0", "{oneOf: [{maximum: 5"+rest)),
		wider+" | maybe branches-overlap POST /a")
}
