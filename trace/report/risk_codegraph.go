package report

// CodeGraphAnswer is what CodeGraph, a separate program, said of a target. It gives no points. Its gaps are among the report's doubts.
type CodeGraphAnswer struct {
	// Version is "" if the program did not tell it.
	Version string `json:"version"`
	// Anchors holds the symbols and files that it was asked about.
	Anchors []string `json:"anchors"`
	// Dependants is sorted by distance and then path.
	Dependants []CodeGraphDependant `json:"dependants"`
	// Tests holds the files that it takes for tests, by their names.
	Tests []string `json:"tests"`
}

// CodeGraphDependant is a file that depends on an anchor, at the symbol nearest to it.
type CodeGraphDependant struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Symbol is "" where the file itself depends, as by an import.
	Symbol   string `json:"symbol"`
	Distance int    `json:"distance"`
	// Reached is set when tracemark's own walk reaches the file too.
	Reached bool `json:"reached"`
}
