package compat_test

import "testing"

func library() files {
	return files{
		"schema/query.graphql": `directive @cost(weight: Int) on FIELD | FIELD_DEFINITION
type Query {
  "Finds books"
  books(first: Int = 10, shelf: ID!, filter: Filter): [Book!]! @cost(weight: 2)
}
input Filter { title: String, genre: Genre }
`,
		"schema/types/book.graphql": `interface Node { id: ID! }
type Book implements Node { id: ID!, title: String, pages: Int! }
type Film { minutes: Int }
union Work = Book
enum Genre { POETRY DRAMA }
`,
		"schema/films.graphql": "extend type Query { films: [Film] }\n",
		"client/books.graphql": "query Books { books(shelf: 1) { id } }\n",
	}
}

// Verifies: REQ-CONTRACTS
func TestGraphQL(t *testing.T) {
	expectEdits(t, library(), []edit{
		{"a description", "Finds books", "Lists books", ""},
		{"a field moves to an extension", ", pages: Int! }", " }\nextend type Book { pages: Int! }", ""},
		{"a new field", "pages: Int!", "pages: Int!, year: Int!", "compatible field-added Book"},
		{"an answer is never null", "title: String, pages", "title: String!, pages", "compatible field-type-changed Book"},
		{"an argument may be null", "shelf: ID!", "shelf: ID", "compatible argument-type-changed Query.books"},
		{"a non-null argument with a default is optional", "shelf: ID!", "shelf: ID!, page: Int! = 1", "compatible argument-added Query.books"},
		{"a deprecation", "minutes: Int", "minutes: Int @deprecated", "compatible deprecated Film"},
		{"a new value", "DRAMA", "DRAMA CRIME", "maybe enum-value-added Genre"},
		{"a new member", "Work = Book", "Work = Book | Film", "maybe union-member-added Work"},
		{"a default", "= 10", "= 20", "maybe default-changed Query.books"},
		{"a field of an extension goes", "films: [Film]", "movies: [Film]", "breaking field-removed Query.films | compatible field-added Query.movies"},
		{"an item may be null", "[Book!]!", "[Book]!", "breaking field-type-changed Query.books"},
		{"a list becomes one", "[Film]", "Film", "breaking field-type-changed Query.films"},
		{"a required input", "genre: Genre", "genre: Genre, year: Int!", "breaking required-input-field-added Filter"},
		{"an input may not be null", "genre: Genre", "genre: Genre!", "breaking input-field-type-changed Filter"},
		{"an input takes one field", "input Filter", "input Filter @oneOf", "breaking one-of-changed Filter"},
		{"a value goes", "POETRY ", "", "breaking enum-value-removed Genre"},
		{"an interface goes", " implements Node", "", "breaking interface-removed Book"},
		{"a kind", "type Film", "interface Film", "breaking type-kind-changed Film"},
		{"a directive leaves queries", "FIELD | ", "", "breaking directive-location-removed"},
		{"the server's own directive", "weight: 2", "weight: 3", "unknown not-modelled Query.books"},
		{"a piece does not parse", "films: [Film]", "films: [Film", "unknown unreadable"},
	})
}

func TestGraphQLFilesThatAreNotOneSchema(t *testing.T) {
	if got := compare(t, library(), with(library(), files{"client/books.graphql": "{ films { minutes } }"})); len(got) > 0 {
		t.Errorf("a client's operation is no contract, got %+v", got)
	}
	versions := files{"v1.graphql": "type Query { a: T, b: Int }", "v2.graphql": "type Query { a: T, b: Int }", "t.graphql": "scalar T"}
	expect(t, compare(t, versions, with(versions, files{"v2.graphql": "type Query { a: T }"})), "breaking field-removed Query.b")
}
