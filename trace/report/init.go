package report

// Init is a configuration inferred from a repository, and what it finds there.
type Init struct {
	// Root is the absolute path of the folder that the configuration belongs in, and File its name.
	Root, File string
	Config     string
	// Starter is set when no items were found, so that Config only shows the way.
	Starter bool
	// Types counts the items of each type, and Links the links of each kind, in configured order.
	Types, Links []Count
	// Findings counts what a check would list, by code.
	Findings []Count
	// LeftOut says what was passed over, and why.
	LeftOut []string
	// Rules holds the coverage rules that the repository meets, or nearly.
	Rules []ProposedRule
	// Accounted counts the IDs that are declared, and Unaccounted those that are cited or stand somewhere, and are not.
	Accounted, Unaccounted int
	// OtherIDs counts the IDs of the families that were left out.
	OtherIDs int
}

// ProposedRule is a rule as a configuration has it, with the number of items that it applies to and that meet it.
type ProposedRule struct {
	YAML       string
	Items, Met int
}

// Count is how many there are of something.
type Count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}
