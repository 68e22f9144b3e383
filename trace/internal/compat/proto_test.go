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
		{"a stream ends", "stream Order", "Order", "breaking streaming-changed shop.v1.Shop/Watch"},
		{"a method goes", "  rpc Watch(Query) returns (stream Order);\n", "", "breaking method-removed shop.v1.Shop/Watch"},
		{"the package", "package shop.v1", "package shop.v2", "breaking package-changed"},

		{"an HTTP binding", "/v1/orders", "/v2/orders", "unknown not-modelled shop.v1.Shop/Get"},
		{"a range of extensions", "to 199", "to 150", "unknown not-modelled Old"},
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
