package compat_test

import "testing"

func shop() files {
	return files{
		"proto/shop/v1/shop.proto": `syntax = "proto3";
package shop.v1;
import "google/api/annotations.proto";
import "google/protobuf/timestamp.proto";
import "common/money.proto";
import "elsewhere/tax.proto";
option go_package = "example.invalid/shop";
service Shop {
  // Finds one.
  rpc Get(Query) returns (Order) { option (google.api.http) = { get: "/v1/orders/{id}" }; }
  rpc Watch(Query) returns (stream Order);
}
message Query { string id = 1; }
message Order {
  reserved 9;
  int32 count = 1;
  string note = 2;
  common.Money price = 3;
  google.protobuf.Timestamp at = 4;
  map<string, int64> sizes = 5;
  oneof payer { string user = 6; }
  State state = 7;
  elsewhere.Tax tax = 8;
  enum State { NEW = 0; PAID = 1; }
}
`,
		"proto/common/money.proto": "syntax = \"proto3\";\npackage common;\nmessage Money { sint64 cents = 1; }\n",
		"old.proto":                "syntax = \"proto2\";\nmessage Old { optional int32 a = 1 [default = 5]; extensions 100 to 199; }\n",
	}
}

// Verifies: REQ-CONTRACTS
func TestProtobuf(t *testing.T) {
	const order = " shop.v1.Order"
	expectEdits(t, shop(), []edit{
		{"a comment", "Finds one.", "Finds an order.", ""},
		{"a type by its full name", "  State state", "  .shop.v1.Order.State state", ""},
		{"a new field", "  reserved 9;", "  reserved 9; bool gift = 10;", "compatible field-added" + order},
		{"a new value", "PAID = 1;", "PAID = 1; SENT = 2;", "compatible enum-value-added shop.v1.Order.State"},
		{"a new method", "  rpc Watch", "  rpc Find(Query) returns (Order);\n  rpc Watch", "compatible method-added shop.v1.Shop/Find"},
		{"a deprecation", "note = 2", "note = 2 [deprecated = true]", "compatible option-changed" + order},

		{"a field goes and is reserved", "string note = 2;", "reserved 2;", "maybe field-removed" + order},
		{"a name", "string note", "string remark", "maybe field-renamed" + order},
		{"the name in JSON", "note = 2", `note = 2 [json_name = "text"]`, "maybe option-changed" + order},
		{"one varint for another", "int32 count", "int64 count", "maybe type-changed" + order},
		{"a string is repeated", "string note", "repeated string note", "maybe label-changed" + order},
		{"a reservation goes", "  reserved 9;\n", "", "maybe reservation-removed" + order},
		{"a default", "default = 5", "default = 6", "maybe option-changed Old"},
		{"the package of generated code", "invalid/shop", "invalid/store", "maybe option-changed"},

		{"a field goes and its number is free", "  string note = 2;\n", "", "breaking field-removed" + order},
		{"a number", "note = 2", "note = 12", "breaking field-renumbered" + order},
		{"a reserved number is used", "reserved 9;", "bool gift = 9;", "breaking reserved-number-used" + order + " | maybe reservation-removed" + order},
		{"zigzag in an imported file", "sint64 cents", "int64 cents", "breaking type-changed common.Money"},
		{"the value of a map", "int64> sizes", "string> sizes", "breaking type-changed" + order},
		{"a number is repeated, and so packed", "int32 count", "repeated int32 count", "breaking label-changed" + order},
		{"a field joins a oneof", "user = 6; }\n  State state = 7;", "user = 6; State state = 7; }", "breaking oneof-changed" + order},
		{"a required field", "extensions 100", "required int32 b = 2; extensions 100", "breaking required-field-added Old"},
		{"a range of extensions", "to 199", "to 150", "breaking extension-range-removed Old"},
		{"a stream ends", "stream Order", "Order", "breaking streaming-changed shop.v1.Shop/Watch"},
		{"a method goes", "  rpc Watch(Query) returns (stream Order);\n", "", "breaking method-removed shop.v1.Shop/Watch"},
		{"the package", "package shop.v1", "package shop.v2", "breaking package-changed"},

		{"an HTTP binding", "/v1/orders", "/v2/orders", "unknown not-modelled shop.v1.Shop/Get"},
		{"a type that is nowhere", "common.Money price", "common.Cash price", "unknown reference-unresolved" + order},
		{"an import from above the root", "option go_package", "import \"../../x.proto\";\noption go_package", "unknown reference-unresolved"},
		{"an imported file does not parse", "cents = 1;", "cents = ;", "unknown reference-unresolved" + order + " | unknown unreadable"},
	})
}

func TestAMessageThatMovesToAnImportedFileIsNotRemoved(t *testing.T) {
	const head = "syntax = \"proto3\";\npackage p;\n"
	expect(t, compare(t,
		files{"a.proto": head + "message A { B b = 1; }\nmessage B { int32 n = 1; }\n"},
		files{"a.proto": head + "import \"b.proto\";\nmessage A { B b = 1; }\n", "b.proto": head + "import \"a.proto\";\nmessage B { string n = 1; }\n"},
	), "breaking type-changed p.B | compatible contract-added | maybe definition-moved p.B")
}

// Verifies: REQ-CONTRACTS
func TestProtobufEditions(t *testing.T) {
	const required = "string b = 2 [features.field_presence = LEGACY_REQUIRED];"
	message := func(body string) string { return "message M { " + body + " }" }
	plain := message("string a = 1; M m = 3;")
	for _, edition := range []string{"2023", "2024"} {
		build := func(body string) files { return files{"a.proto": `edition = "` + edition + `"; ` + body} }
		expectEach(t, build, []edit{
			{"a required field comes", message(""), message(required), "breaking required-field-added M"},
			{"it says so in braces", message(""),
				message(`string b = 2 [features = {
					[pb.cpp] { string_type: CORD } field_presence: LEGACY_REQUIRED }];`),
				"breaking required-field-added M"},
			{"a required field goes", message(required), message("reserved 2;"), "breaking field-removed M"},
			{"a field becomes required", message("string b = 2;"), message(required), "breaking label-changed M"},
			{"presence is inherited", plain, "option features.field_presence = IMPLICIT; " + plain,
				"maybe label-changed M"},
			{"a default is spelt out", plain,
				"option features = { field_presence: EXPLICIT, enum_type: OPEN }; " + plain, ""},
			{"messages are delimited", plain, "option features.message_encoding = DELIMITED; " + plain,
				"breaking feature-changed M"},
			{"text is not checked", plain, "option features.utf8_validation = NONE; " + plain,
				"maybe feature-changed M"},
			{"the type in C++", plain, "option features.(pb.cpp).string_type = CORD; " + plain,
				"maybe feature-changed M"},
			{"JSON is not promised", plain, "option features.json_format = LEGACY_BEST_EFFORT; " + plain,
				"maybe feature-changed M"},
			{"an enum closes", "enum E { A = 0; }", "enum E { option features.enum_type = CLOSED; A = 0; }",
				"maybe feature-changed E"},
			{"numbers are not packed", message("repeated int32 a = 1;"),
				message("repeated int32 a = 1 [features.repeated_field_encoding = EXPANDED];"),
				"compatible option-changed M"},
			{"a feature that is not known", plain, "option features = { novel: YES }; " + plain,
				"unknown not-modelled"},
		})
	}
}

// Verifies: REQ-CONTRACTS
func TestProtobufIsComparedByWhatItDoes(t *testing.T) {
	const two, three, edition = `syntax = "proto2"; `, `syntax = "proto3"; `, `edition = "2023"; `
	const pair = three + "message M { int32 a = 1; int32 b = 2; }"
	const aliased = three + "enum E { option allow_alias = true; A = 0; B = 0; "
	field := func(options string) string { return three + "message M { int32 a = 1 [" + options + "]; }" }
	expectEach(t, func(text string) files { return files{"a.proto": text} }, []edit{
		{"a faithful move to an edition", two + "message M { required int32 a = 1; optional group G = 2 {} }",
			edition + `option features.json_format = LEGACY_BEST_EFFORT; message M { message G {}
			int32 a = 1 [features.field_presence = LEGACY_REQUIRED];
			G g = 2 [features.message_encoding = DELIMITED]; }`,
			"maybe syntax-changed"},
		{"an alias goes first", aliased + "C = 1; }", aliased + "D = 1; C = 1; }", "maybe enum-value-renamed E"},
		{"a move that loses required", two + "message M { required int32 a = 1; }",
			edition + "message M { int32 a = 1; }",
			"breaking label-changed M | compatible feature-changed M | maybe syntax-changed"},
		{"an edition that is not known", edition, `edition = "2099";`, "unknown unreadable"},
		{"a message always has presence", three + "message M { M m = 1; }", three + "message M { optional M m = 1; }",
			""},
		{"a value joins a closed enum", two + "enum E { A = 0; }", two + "enum E { A = 0; B = 1; }",
			"maybe enum-value-added E"},
		{"an alias goes", aliased + "C = 0; }", aliased + "}", "maybe enum-value-removed E"},
		{"two fields join a new oneof", pair, three + "message M { oneof o { int32 a = 1; int32 b = 2; } }",
			"breaking oneof-changed M"},
		{"one field does", pair, three + "message M { oneof o { int32 a = 1; } int32 b = 2; }",
			"maybe oneof-changed M"},
		{"a new field is demanded", three + "message M {}", field("(google.api.field_behavior) = REQUIRED"),
			"breaking required-field-added M | compatible field-added M"},
		{"a new field is only sent", three + "message M {}", field("(google.api.field_behavior) = OUTPUT_ONLY"),
			"compatible field-added M"},
		{"a new field is validated", three + "message M {}", field("(checks.field).int32.gt = 0"),
			"compatible field-added M | unknown not-modelled M"},
		{"an option's default", three, three + "option optimize_for = SPEED;", ""},
		{"a lesser runtime", three, three + "option optimize_for = LITE_RUNTIME;", "maybe option-changed"},
		{"more extensions", two + "message M { extensions 5 to 9; }",
			two + "message M { extensions 1 to 6, 7 to max; }", ""},
	})
}

func TestTwoFilesMayExtendOneMessage(t *testing.T) {
	const head = `syntax = "proto2"; import "a.proto"; `
	base := files{"a.proto": "message M { extensions 1 to 9; } extend M { optional int32 a = 1; }", "b.proto": head}
	after := with(base, files{"b.proto": head + "extend M { optional int32 b = 2; }"})
	expect(t, compare(t, base, after), "compatible extension-added (M)")
}
