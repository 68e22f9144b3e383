package report

import "github.com/tracemark/tracemark/trace"

// Record is all that is handed over with a release.
type Record struct {
	Header
	Gate      *Gate      `json:"gate"`
	Coverage  []Coverage `json:"coverage"`
	Baselines []Baseline `json:"baselines"`
	// Tags holds the baseline tags of the commit itself.
	Tags    []string `json:"tags"`
	Changes *Changes `json:"changes"`
	// UnreadRequests holds the repositories whose requests are not known.
	Requests       []*WholeRequest `json:"requests"`
	UnreadRequests []Omission      `json:"unread_requests"`
	Reviews        []Review        `json:"reviews"`
	Waivers        []Review        `json:"waivers"`
	Matrices       []RecordMatrix  `json:"matrices"`
	// Items is in the order of a [Matrix].
	Items      []RecordItem    `json:"items"`
	OtherTexts []OtherText     `json:"other_texts"`
	Findings   []trace.Finding `json:"findings"`
	Sources    []Source        `json:"sources"`
	Checkouts  []Checkout      `json:"checkouts"`

	// Site and Originals are for setting it as a page.
	Site      *Site     `json:"-"`
	Originals Originals `json:"-"`
}

// RecordMatrix is the end-to-end matrix from one type.
type RecordMatrix struct {
	From string  `json:"from"`
	Rows []Chain `json:"rows"`
	// Refused says which limit the paths exceed. Rows is then empty.
	Refused string `json:"refused,omitempty"`
}

// RecordItem is an item with all that it says.
type RecordItem struct {
	*Row
	// Wording is a document item's Markdown.
	Wording string `json:"text"`
	// History is nil for code, and where no baseline has been read.
	History *History `json:"history,omitempty"`
}

// OtherText is what a document says outside its items, as Markdown.
type OtherText struct {
	// Repo is "" for this one.
	Repo string `json:"repo,omitempty"`
	Path string `json:"path"`
	Text string `json:"text"`
}

// NewRecord takes the record from what a site shows. No list in it is nil.
func NewRecord(s *Site, others []OtherText, originals Originals) *Record {
	m := s.Matrix()
	r := &Record{
		Header: m.Header, Gate: m.Gate, Coverage: orEmpty(m.Coverage), Baselines: orEmpty(s.Baselines),
		Changes: s.Changes, Requests: orEmpty(s.WholeRequests), UnreadRequests: orEmpty(s.UnreadRequests),
		Reviews: orEmpty(s.Reviews), Waivers: orEmpty(m.Waivers), Findings: orEmpty(m.Findings),
		Sources: orEmpty(s.Sources), Checkouts: s.Checkouts(), Site: s, Originals: originals,
		Matrices: []RecordMatrix{}, Items: []RecordItem{}, OtherTexts: orEmpty(others), Tags: orEmpty(s.Tags),
	}
	r.Schema = "tracemark.record/1"
	for _, chains := range s.Chains() {
		r.Matrices = append(r.Matrices, RecordMatrix{chains.From().Type, orEmpty(chains.Rows), chains.Refused})
	}
	for _, row := range m.Rows {
		r.Items = append(r.Items, RecordItem{row, row.Text, s.Histories[row.Item]})
	}
	return r
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
