package compat_test

import (
	"slices"
	"strings"
	"testing"
)

const petStore = `openapi: 3.0.3
info: {title: Pets, version: 1.0.0}
servers: [{url: "https://pets.example.invalid/v1"}]
security: [{oauth: [read]}]
paths:
  /pets:
    get:
      operationId: listPets
      summary: Lists pets
      parameters:
        - {name: limit, in: query, schema: {type: integer, maximum: 100}}
        - {name: kinds, in: query, schema: {type: array, items: {type: string}}}
        - {name: X-Trace, in: header, schema: {type: string}}
      responses:
        "200":
          description: The pets
          headers: {Total: {required: true, schema: {type: integer}}}
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Pet"}}}}
        "404": {description: None}
    post:
      requestBody:
        content: {application/xml: {schema: {$ref: "#/components/schemas/NewPet"}}}
      responses: {"201": {description: Made}}
      callbacks:
        adopted:
          "{$request.body#/url}":
            put:
              requestBody: {content: {text/plain: {schema: {type: string, enum: [home]}}}}
              responses: {"204": {description: Seen}}
  /pets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    delete: {responses: {"204": {description: Gone}}}
components:
  securitySchemes:
    oauth: {type: oauth2, description: Sign in, flows: {implicit: {authorizationUrl: "/auth", scopes: {read: Read}}}}
  schemas:
    Named:
      properties:
        nick: {type: string}
    Pet:
      allOf: [{$ref: "#/components/schemas/Named"}]
      required: [id]
      properties:
        id: {type: integer, format: int32}
        status: {type: string, enum: [free, sold]}
        description: {type: string, description: Free text}
        parent: {$ref: "#/components/schemas/Pet"}
    NewPet:
      required: [name]
      properties:
        name: {type: string, maxLength: 20, pattern: "^a"}
        size: {type: string, enum: [small, large]}
        made: {type: string, readOnly: true}
`

// Verifies: REQ-CONTRACTS
func TestOpenAPI(t *testing.T) {
	const item = "  /pets/{id}:\n    parameters: [{name: id,"
	expectEdits(t, files{"api.yaml": petStore}, []edit{
		{"a summary", "Lists pets", "Lists all pets", ""},
		{"a description beside a property called description", "Free text", "Any text", ""},
		{"the version of the API", "version: 1.0.0", "version: 2.0.0", ""},
		{"a patch of the format", "3.0.3", "3.0.4", ""},
		{"the prose of a security scheme", "Sign in", "Log in", ""},
		{"names of path parameters do not travel", item, "  /pets/{pet}:\n    parameters: [{name: pet,", ""},
		{"names of headers have no case", "X-Trace", "x-trace", ""},
		{"a default spelt out", "name: kinds, in: query,", "name: kinds, in: query, style: form, explode: true,", ""},
		{"a reference written in place", `allOf: [{$ref: "#/components/schemas/Named"}]`, "allOf: [{properties: {nick: {type: string}}}]", ""},
		{"a read-only property is not sent", "made: {type: string,", "made: {type: integer,", ""},
		{"a new operation", "    delete:", "    get: {responses: {}}\n    delete:", "compatible operation-added GET /pets/{id}"},
		{"a new optional parameter", "        - {name: limit", "        - {name: q, in: query}\n        - {name: limit", "compatible parameter-added GET /pets"},
		{"a new optional property", "        size:", "        age: {type: integer}\n        size:", "compatible property-added NewPet"},
		{"a request allows more", "maximum: 100", "maximum: 200", "compatible constraint-changed GET /pets"},
		{"a request takes another value", "[small, large]", "[small, large, huge]", "compatible enum-value-added NewPet"},
		{"a response promises more", "required: [id]", "required: [id, status]", "compatible property-became-required Pet"},
		{"an error is gone", "        \"404\": {description: None}\n", "", "compatible response-removed GET /pets"},
		{"another way in", "[{oauth: [read]}]", "[{oauth: [read]}, {}]", "compatible security-changed DELETE /pets/{id} | compatible security-changed GET /pets | compatible security-changed POST /pets | maybe security-changed POST /pets"},

		{"a response has another value", "[free, sold]", "[free, sold, lost]", "maybe enum-value-added Pet"},
		{"a property called description is gone", "        description: {type: string, description: Free text}\n", "", "maybe property-removed Pet"},
		{"an operationId", "listPets", "findPets", "maybe operation-id-changed GET /pets"},
		{"a server moves", "/v1", "/v2", "compatible server-added | maybe server-removed"},
		{"consumers read a callback's request", "[home]", "[home, away]", "maybe enum-value-added POST /pets"},

		{"an operation is gone", "    delete: {responses: {\"204\": {description: Gone}}}\n", "", "breaking operation-removed DELETE /pets/{id}"},
		{"a parameter becomes required", "name: limit,", "name: limit, required: true,", "breaking parameter-became-required GET /pets"},
		{"a parameter of the path changes type", "required: true, schema: {type: string}", "required: true, schema: {type: integer}", "breaking type-changed DELETE /pets/{id}"},
		{"an array is written otherwise", "name: kinds, in: query,", "name: kinds, in: query, explode: false,", "breaking style-changed GET /pets"},
		{"a request needs more", "required: [name]", "required: [name, size]", "breaking property-became-required NewPet"},
		{"a request allows less", "maxLength: 20", "maxLength: 10", "breaking constraint-changed NewPet"},
		{"a request refuses other properties", "required: [name]", "required: [name]\n      additionalProperties: false", "breaking values-refused NewPet"},
		{"a body becomes required", "      requestBody:\n        content", "      requestBody:\n        required: true\n        content", "breaking body-became-required POST /pets"},
		{"a response may be null", "nick: {type: string}", "nick: {type: string, nullable: true}", "breaking type-changed Named"},
		{"a response outgrows its format", "int32", "int64", "breaking format-changed Pet"},
		{"a promised header is gone", "Total:", "Count:", "breaking parameter-removed GET /pets | compatible required-parameter-added GET /pets"},
		{"a success moves", `"201"`, `"202"`, "breaking response-removed POST /pets | maybe response-added POST /pets"},
		{"a media type is gone", "application/xml", "text/xml", "breaking media-type-removed POST /pets | compatible media-type-added POST /pets"},
		{"an operation needs a scope", "      operationId:", "      security: [{oauth: [read, admin]}]\n      operationId:", "breaking security-tightened GET /pets"},

		{"a pattern", `"^a"`, `"^b"`, "unknown not-modelled NewPet"},
		{"a negation", "required: [name]", "required: [name]\n      not: {type: object, required: [size]}",
			"unknown not-modelled NewPet"},
		{"an extension", "      operationId:", "      x-gateway: other\n      operationId:", "unknown not-modelled GET /pets"},
		{"a flow of OAuth", `"/auth"`, `"/login"`, "unknown not-modelled"},
		{"the dialect", "3.0.3", "3.1.0", "unknown not-modelled"},
		{"a broken reference", `parent: {$ref: "#/components/schemas/Pet"}`, `parent: {$ref: "#/components/schemas/Cat"}`, "unknown reference-unresolved Pet"},
		{"an unknown beside a known", "maximum: 100}", "maximum: 200}, allowReserved: true", "compatible constraint-changed GET /pets | unknown not-modelled GET /pets"},
	})
}

func TestAOneOfRefusesAValueThatFitsTwoBranches(t *testing.T) {
	base := files{"api.yaml": `openapi: 3.1.0
paths: {/a: {put: {requestBody: {content: {a/b: {schema: {properties: {
  plain: {oneOf: [{type: integer}, {type: string}]},
  named: {oneOf: [{$ref: "#/components/schemas/Cat"}], discriminator: {propertyName: kind}},
  empty: {oneOf: [{type: "null"}, {type: array}]}}}}}}}}}
components: {schemas: {Cat: {type: object}, Dog: {type: object}}}`}
	expectEdits(t, base, []edit{
		{"a branch of another type", "{type: integer}", "{type: integer}, {type: boolean}", "compatible branch-added PUT /a"},
		{"a branch of the same type", "{type: integer}", "{type: integer}, {type: number}", "maybe branch-added PUT /a"},
		{"a branch widens", "{type: integer}", "{type: [integer, string]}", "compatible type-changed PUT /a | maybe branches-overlap PUT /a"},
		{"null fits both", "type: array", `type: [array, "null"]`, "breaking type-changed PUT /a"},
		{"a discriminator sends the name", `/Cat"`, `/Dog"`, "breaking branch-removed PUT /a | compatible branch-added PUT /a"},
	})
}

func TestAFindingSaysWhereItIsAndWhatLeadsToIt(t *testing.T) {
	base := files{"api.yaml": petStore}
	found := compare(t, base, edit{old: "nick: {type: string}", now: "nick: {type: integer}"}.on(t, base))[0].Findings[0]
	above, _, _ := strings.Cut(petStore, "nick:")
	line := 1 + strings.Count(above, "\n")
	if found.Message != "the type of Named.nick changed from string to integer (consumers read it)" || found.Line != line || found.AtBase ||
		!slices.Equal(found.UsedBy, []string{"GET /pets"}) {
		t.Errorf("got %+v", found)
	}
}

const orderSchema = `{
	"$schema": "https://json-schema.org/draft/2020-12/schema",
	"title": "Order",
	"type": "object",
	"required": ["id"],
	"properties": {
		"id": {"type": "integer", "minimum": 1},
		"note": {"anyOf": [{"type": "string", "maxLength": 9}, {"type": "null"}]},
		"kind": {"const": "order"},
		"pay": {"oneOf": [{"$ref": "#/$defs/card"}, {"type": "boolean"}]},
		"lines": {"type": "array", "items": {"$ref": "#"}}
	},
	"if": {"properties": {"id": {"const": 7, "description": "Lucky"}}},
	"$defs": {"card": {"type": "object", "properties": {"number": {"type": "string"}}}, "spare": {"enum": [1, "a"]}}
}`

// Verifies: REQ-CONTRACTS
func TestJSONSchema(t *testing.T) {
	expectEdits(t, files{"order.json": orderSchema}, []edit{
		{"a title", `"Order"`, `"An order \ud83d\ude00"`, ""},
		{"prose inside a condition", "Lucky", "Seven", ""},
		{"a number spelt otherwise", `"minimum": 1`, `"minimum": 1.0`, ""},
		{"null as a type in place of a branch", `"anyOf": [{"type": "string", "maxLength": 9}, {"type": "null"}]`, `"type": ["null", "string"], "maxLength": 9`, ""},
		{"branches in another order", `{"$ref": "#/$defs/card"}, {"type": "boolean"}`, `{"type": "boolean"}, {"$ref": "#/$defs/card"}`, ""},
		{"a new optional property", `"kind":`, `"at": {"type": "string"}, "kind":`, "compatible property-added order"},
		{"a looser bound", `"minimum": 1`, `"minimum": 0`, "maybe constraint-changed order"},
		{"a new branch", `{"type": "boolean"}`, `{"type": "boolean"}, {"type": "object"}`, "maybe branch-added order"},
		{"of a new type", `{"type": "boolean"}`, `{"type": "boolean"}, {"type": "string"}`,
			"breaking branch-added order"},
		{"a tighter bound", `"maxLength": 9`, `"maxLength": 8`, "breaking constraint-changed order"},
		{"readers lose a promise", `"required": ["id"],`, "", "breaking property-became-optional order"},
		{"writers must send more", `["id"]`, `["id", "when"]`, "breaking required-property-added order"},
		{"an integer may have a fraction", `"integer"`, `"number"`, "breaking type-changed order"},
		{"a constant", `"const": "order"`, `"const": "sale"`, "breaking const-changed order"},
		{"inside a branch", `"number": {"type": "string"}`, `"number": {"type": "integer"}`, "breaking type-changed card"},
		{"a number is not its text", `[1, "a"]`, `["1", "a"]`, "breaking enum-value-removed spare | maybe enum-value-added spare"},
		{"a condition", `"const": 7`, `"const": 8`, "unknown not-modelled order"},
		{"a dependency", `"title"`, `"dependentRequired": {"id": ["note"]}, "title"`, "unknown not-modelled order"},
		{"the dialect", "2020-12", "2019-09", "unknown not-modelled order"},
		{"a malformed keyword", `["id"]`, `"id"`, "breaking property-became-optional order | unknown not-modelled order"},
	})
}
