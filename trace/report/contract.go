package report

import "slices"

// Contract is the verdict on one interface definition that a diff touches, in its own files or in those that it references.
type Contract struct {
	// Path is its main file: the new one, or the old one of a deleted contract.
	Path    string `json:"path"`
	OldPath string `json:"old_path,omitempty"`
	Status  Status `json:"status"`
	// Format is that of the later side, if there is one.
	Format ContractFormat `json:"format"`
	// Verdict is the worst of the findings', and Compatible if there is none.
	Verdict Compatibility `json:"verdict"`
	// Before and After are digests of the text of each side's files, or "" for a side that does not have the contract.
	Before string `json:"before"`
	After  string `json:"after"`
	// Files holds what either side was read from, sorted: its own files, and those that it references.
	Files []string `json:"files"`
	// Findings is sorted by verdict, worst first, and then by place.
	Findings []ContractFinding `json:"findings"`
	// Validate says what to do before the change is released.
	Validate []string `json:"validate"`
}

// ContractFinding is one difference between the two sides of a contract, or a reason why they could not be compared.
type ContractFinding struct {
	Verdict Compatibility `json:"verdict"`
	// Code names the rule, as in "field-removed".
	Code string `json:"code"`
	// Subject is the label of the code graph's node for the operation, message or table, or "" for the contract as a whole.
	Subject string `json:"subject"`
	Message string `json:"message"`
	Path    string `json:"path"`
	// Line is 0 for a file as a whole.
	Line int `json:"line"`
	// AtBase is set when the place is one at the base, as that of something removed is.
	AtBase bool `json:"at_base,omitempty"`
	// UsedBy holds the labels of the contract's operations and channels that lead to Subject, sorted. It is nil for a compatible finding.
	UsedBy []string `json:"used_by,omitempty"`
}

// ContractFormat is a kind of interface definition.
type ContractFormat string

// The formats.
const (
	FormatOpenAPI ContractFormat = "openapi"
	// FormatSwagger is OpenAPI 2.
	FormatSwagger    ContractFormat = "swagger"
	FormatProtobuf   ContractFormat = "protobuf"
	FormatGraphQL    ContractFormat = "graphql"
	FormatAsyncAPI   ContractFormat = "asyncapi"
	FormatJSONSchema ContractFormat = "json-schema"
	FormatManifest   ContractFormat = "manifest"
	FormatSQL        ContractFormat = "sql"
	// FormatOther is a language of interfaces that is recognised and not read, such as Thrift.
	FormatOther ContractFormat = "other"
)

// Compatibility says whether what was built against the base still works.
type Compatibility string

// The verdicts, best first. What is not known ranks above what may break, since it may be worse.
const (
	// Compatible means that every difference is modelled, and none breaks a consumer.
	Compatible Compatibility = "compatible"
	// PotentiallyBreaking depends on what consumers do, or on the data.
	PotentiallyBreaking Compatibility = "potentially_breaking"
	// CompatibilityUnknown means that a difference is not modelled, or that something could not be read.
	CompatibilityUnknown Compatibility = "unknown"
	// Incomparable means that the two sides are not in one format.
	Incomparable Compatibility = "incomparable"
	Breaking     Compatibility = "breaking"
)

// Compare orders verdicts from best to worst.
func (c Compatibility) Compare(other Compatibility) int {
	order := []Compatibility{Compatible, PotentiallyBreaking, CompatibilityUnknown, Incomparable, Breaking}
	return slices.Index(order, c) - slices.Index(order, other)
}
