package report

import "github.com/tracemark/tracemark/trace"

// Chains is the end-to-end matrix: each path from the items of one type down to a test, or to where it breaks.
// A path follows only links that give coverage.
type Chains struct {
	Header
	// Gate is nil in a golden copy, which cannot tell it.
	Gate *Gate `json:"gate,omitempty"`
	// Columns holds the type that the paths start at, and then each type that they pass through.
	Columns []ChainColumn `json:"columns"`
	// TestFields holds the chosen fields that a test at the end of a path has.
	TestFields []string `json:"test_fields"`
	// Items holds each item on a path once, in the order in which Rows first names it.
	Items []*ChainItem `json:"items"`
	// Rows is sorted by the IDs along each path.
	Rows []Chain `json:"rows"`
	// Findings holds all those of the run.
	Findings []trace.Finding `json:"findings"`
	// Refused says which limit the paths exceed. Rows is then empty. Only a Site holds such a matrix.
	Refused string `json:"-"`
	// Matrix is the plain matrix of the same run.
	Matrix *Matrix `json:"-"`
}

// From returns the type that the paths start at.
func (c *Chains) From() ChainColumn { return c.Columns[0] }

// ChainColumn is a type of item on the paths.
type ChainColumn struct {
	Type  string `json:"type"`
	Label string `json:"label"`
	// Fields holds the chosen fields that are shown for the type.
	Fields []string `json:"fields"`
}

// ChainItem is an item on a path.
type ChainItem struct {
	*trace.Item
	// Wording is the item's Markdown, less the fields that end it.
	Wording string `json:"text"`
	State   State  `json:"state"`
	// Values holds the chosen fields that the item has, by name.
	Values map[string]string `json:"values,omitempty"`
}

// Chain is one path.
type Chain struct {
	// Path starts at the top, and is never empty.
	Path []ChainStep `json:"path"`
	End  ChainEnd    `json:"end"`
	// Verdict and Typed are those of the test at the end. Verdict is "" without a test, or without test results.
	Verdict trace.Verdict `json:"verdict,omitempty"`
	Typed   bool          `json:"typed,omitempty"`
	// TestedAt names the nearest item on the path that a test links to, if End is EndTestedAbove.
	TestedAt string `json:"tested_at,omitempty"`
	// Uncounted holds the links that give no coverage, to each item whose first row this is.
	Uncounted []*trace.Link `json:"uncounted,omitempty"`
}

// ChainStep is one item of a path.
type ChainStep struct {
	ID   string `json:"id"`
	Repo string `json:"repo,omitempty"`
	// Link is the kind of the link to the step before, and "" for the first.
	Link string     `json:"link,omitempty"`
	Item *ChainItem `json:"-"`
}

// ChainEnd says why a path goes no further.
type ChainEnd string

// The ways in which a path ends.
const (
	EndTest ChainEnd = "test"
	// EndTestedAbove is a path without a test, on which a higher item has one: code below a tested requirement.
	EndTestedAbove ChainEnd = "tested-above"
	EndBroken      ChainEnd = "broken"
	// EndCycle is a path whose next item is already on it.
	EndCycle ChainEnd = "cycle"
	// EndWithdrawn is a withdrawn item at the top, which needs no chain.
	EndWithdrawn ChainEnd = "withdrawn"
)

// Test returns the test that the path ends in, or nil.
func (c Chain) Test() *ChainItem {
	if c.End != EndTest {
		return nil
	}
	return c.Path[len(c.Path)-1].Item
}

// Above returns the path without its test. A test at the top stays, since each row has a start.
func (c Chain) Above() []ChainStep {
	if c.End == EndTest && len(c.Path) > 1 {
		return c.Path[:len(c.Path)-1]
	}
	return c.Path
}

// Under returns the items of one column. There are several where items of a type refine each other.
func (c Chain) Under(column ChainColumn) []*ChainItem {
	var items []*ChainItem
	for _, step := range c.Above() {
		if step.Item.Type == column.Type {
			items = append(items, step.Item)
		}
	}
	return items
}
