package compat_test

import "testing"

// Verifies: REQ-CONTRACTS
func TestANewPathMayTakeRequestsFromAnother(t *testing.T) {
	user := func(schema string) string {
		return `"/u/{id}": {get: {parameters: [{name: id, in: path, schema: ` + schema + `}]}}`
	}
	const me, added = ", /u/me: {get: {}}", "compatible operation-added GET /u/me"
	const taken = " | maybe requests-taken GET /u/{id}"
	adding := func(name, paths, more, want string) edit { return edit{name, paths, paths + more, want} }
	build := func(paths string) files {
		return files{"api.yaml": "openapi: 3.0.3\npaths: {" + paths + "}"}
	}
	expectEach(t, build, []edit{
		adding("a concrete path", user("{type: string}"), me, added+taken),
		adding("under another method", user("{}"), ", /u/me: {put: {}}", "compatible operation-added PUT /u/me"+taken),
		adding("the word is no number", user("{type: integer}"), me, added),
		adding("the word is a number", user("{type: integer}"), ", /u/0: {get: {}}",
			"compatible operation-added GET /u/0"+taken),
		adding("the word is no UUID", user("{format: uuid}"), me, added),
		adding("the word is not listed", user("{enum: [you]}"), me, added),
		adding("the word fits no pattern", user(`{pattern: "^u-"}`), me, added),
		adding("a longer path", user("{}"), ", /u/me/a: {get: {}}", added+"/a"),
		adding("a template with a suffix", user("{}"), `, "/u/{id}.json": {get: {}}`,
			"compatible operation-added GET /u/{id}.json"+taken),
		adding("neither is more specific", user("{}"), `, "/{kind}/me": {get: {}}`,
			"compatible operation-added GET /{kind}/me"+taken),
		adding("the same path twice", user("{}"), `, "/u/{name}": {get: {}}`,
			"compatible operation-added GET /u/{name}"+taken),
		adding("the earlier path wins", "/u/me: {get: {}}", ", "+user("{}"), "compatible operation-added GET /u/{id}"),
		adding("other suffixes", `"/{a}.xml": {get: {}}`, `, "/{a}.json": {get: {}}`,
			"compatible operation-added GET /{a}.json"),
		{"a method joins the concrete path", user("{}") + ", /u/me: {put: {}}",
			user("{}") + ", /u/me: {put: {}, get: {}}",
			added + taken},
	})
}

// Verifies: REQ-CONTRACTS
func TestTheMostSpecificMediaTypeApplies(t *testing.T) {
	const strict, added = "{schema: {required: [a]}}", "compatible media-type-added POST /a"
	const narrowed = "breaking required-property-added POST /a"
	build := func(content string) files {
		return operationOf("3.0.3", "requestBody: {content: {"+content+"}}")
	}
	expectEach(t, build, []edit{
		{"under a range", `"a/*": {}`, `"a/*": {}, a/b: ` + strict, narrowed + " | " + added},
		{"under any type", `"*/*": {}`, `"*/*": {}, "a/*": ` + strict, narrowed + " | " + added},
		{"with a parameter", "a/b: {}", "a/b: {}, a/b;v=2: " + strict, narrowed + " | " + added},
		{"the nearest range counts", `"*/*": {}, "a/*": ` + strict,
			`"*/*": {}, "a/*": ` + strict + ", a/b: " + strict, added},
		{"outside the range", `"a/*": {}`, `"a/*": {}, c/d: ` + strict, added},
		{"a range takes its place", "a/b: {}", `"a/*": {}`, added},
		{"a stricter range takes its place", "a/b: {}", `"a/*": ` + strict, narrowed + " | " + added},
		{"spelt otherwise", "a/b;charset=utf-8: {}", "A/B; charset=UTF-8: {}", ""},
		{"a range narrows", `"a/*": {}`, "a/b: {}", "breaking media-type-removed POST /a | " + added},
	})
	const mayMind = added + " | maybe media-type-removed POST /a"
	build = func(content string) files {
		return operationOf("3.0.3", "responses: {200: {content: {"+content+"}}}")
	}
	expectEach(t, build, []edit{
		{"a response narrows", `"*/*": {}`, "a/b: {}", mayMind},
		{"a response loses a parameter", "a/b;charset=utf-8: {}", "a/b: {}", mayMind},
		{"a response widens", "a/b: {}", `"*/*": {}`, "breaking media-type-removed POST /a | " + added},
		{"a response leaves its range", `"a/*": ` + strict, `"a/*": ` + strict + ", a/b: {}",
			"breaking property-removed POST /a | " + added},
	})
}

// Verifies: REQ-CONTRACTS
func TestTheMostSpecificStatusApplies(t *testing.T) {
	const object, list = "{content: {a/b: {schema: {type: object}}}}", "{content: {a/b: {schema: {type: array}}}}"
	const added, removed = "compatible response-added POST /a", "compatible response-removed POST /a"
	build := func(responses string) files {
		return operationOf("3.0.3", "responses: {"+responses+"}")
	}
	expectEach(t, build, []edit{
		{"default was the only success", "default: {}", "404: {}", "breaking response-removed POST /a | " + added},
		{"default was the errors", "200: {}, default: {}", "200: {}", removed},
		{"an error leaves default", "200: {}, default: " + object, "200: {}, 404: " + list + ", default: " + object,
			typeChanged + " | " + added},
		{"an error is spelt out", "4XX: " + object, "404: " + object + ", 4XX: " + object, added},
		{"an error falls to its range", "404: " + list + ", 4XX: " + object, "4XX: " + object,
			typeChanged + " | " + removed},
		{"a second success is no error", "200: {}, default: " + object,
			"200: {}, 201: " + list + ", default: " + object,
			"maybe response-added POST /a"},
		{"a range of successes narrows", "2XX: " + object, "200: " + object,
			added + " | maybe response-removed POST /a"},
	})
}

func TestOneValueOfAQueryIsAlsoAListOfOne(t *testing.T) {
	const one, list = "schema: {type: string}", "schema: {type: array, items: {type: string}}"
	expectEach(t, func(members string) files {
		return operationOf("3.0.3", "parameters: [{name: a, in: query, "+members+"}]")
	}, []edit{
		{"it becomes a list", one, list, ""},
		{"of another type", one, "schema: {type: array, items: {type: integer}}", typeChanged},
		{"it ceases to be one", list, one, typeChanged + " | compatible type-changed POST /a"},
	})
}
