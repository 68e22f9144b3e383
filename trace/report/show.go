package report

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// Show is an [Item] with every place where its ID occurs. It has no row if the ID is declared nowhere.
type Show struct {
	Item
	// ID is the item's name, or what was asked for if that names none.
	ID string `json:"id"`
	// Nearest holds the items that an ID which is declared nowhere may be a slip for.
	Nearest []string `json:"nearest"`
	// AddedFields holds those of the item's fields that a second place gives.
	AddedFields []AddedField `json:"added_fields"`
	// Linked holds the other ends of its links, sorted by ID.
	Linked []*trace.Item `json:"linked"`
	// Verdicts holds theirs. It is nil unless test results were given or typed.
	Verdicts []Verdict `json:"verdicts,omitzero"`
	// Findings holds those of the row, and any other that is about the ID.
	Findings []trace.Finding `json:"findings"`
	Search
	// History is nil unless it was asked for.
	History *History `json:"history,omitempty"`
}

// Declared returns the item's row, or nil if the ID is declared nowhere.
func (r *Show) Declared() *Row { return r.Item.Item }

// SplitFindings sets apart the findings of the places that may as well mean another item.
func (r *Show) SplitFindings() (sure, ambiguous []trace.Finding) {
	isAmbiguous := map[string]bool{}
	for _, o := range r.Occurrences {
		isAmbiguous[o.String()] = o.Ambiguous
	}
	for _, f := range r.Findings {
		if isAmbiguous[f.String()] {
			ambiguous = append(ambiguous, f)
		} else {
			sure = append(sure, f)
		}
	}
	return sure, ambiguous
}

// AddedField is a field with the second place that gives it.
type AddedField struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	trace.Place
}

// Search is where an ID occurs.
type Search struct {
	// Occurrences has one entry for each line, sorted by place.
	Occurrences []Occurrence `json:"occurrences"`
	// OfNamesakes counts the lines that are left out because they mean another folder's or repository's item.
	OfNamesakes int `json:"of_namesakes"`
	// Unsearched holds the paths that could not be read, and "sibling NAME" for each whose files were not searched.
	Unsearched []string `json:"unsearched"`
}

// Occurrence is a line that holds an ID or stands for it. Its Line is 0 if the ID is in the file's path.
type Occurrence struct {
	trace.Place
	// Text is the line, or the part of a long one that holds the ID. It is "" if the file is not at hand.
	Text string `json:"text"`
	// Readings says how the line was read. It is never empty.
	Readings []Reading `json:"readings"`
	// Ambiguous is set if the line may as well mean another item with the same ID.
	Ambiguous bool `json:"ambiguous,omitempty"`
}

// Reading is one thing that was made of a line.
type Reading struct {
	As ReadAs `json:"as"`
	// Link is set for AsLink.
	Link *trace.Link `json:"link,omitempty"`
	// Detail is a finding's code, a run's result, an added field's name or a request's ID.
	Detail string `json:"detail,omitempty"`
}

// ReadAs is a kind of reading.
type ReadAs string

// These readings are in the graph or among the findings.
const (
	AsDeclaration ReadAs = "declaration"
	AsLink        ReadAs = "link"
	// AsAddition is a second place that says more about the item, and AsRepeat one that does not.
	AsAddition ReadAs = "addition"
	AsRepeat   ReadAs = "repeat"
	AsRun      ReadAs = "run"
	AsFinding  ReadAs = "finding"
)

// These say only in what kind of place the ID stands.
const (
	AsMention ReadAs = "mention"
	AsRequest ReadAs = "request"
	// AsUntraced is in a file that is scanned, but where the configuration expects no item.
	AsUntraced ReadAs = "untraced"
	AsExcluded ReadAs = "excluded"
	// AsOwnFile is in the configuration, or in the folder where tracemark keeps its records.
	AsOwnFile  ReadAs = "own-file"
	AsFileName ReadAs = "file-name"
)

// These open a Show in text and in Markdown, so that a saved one can be told from other files.
const (
	ShowTextOpening     = "show — working tree, "
	ShowMarkdownOpening = "<!-- tracemark show -->"
)

// IsSavedShow reports whether a file's text is a Show in any format.
func IsSavedShow(text string) bool {
	return strings.HasPrefix(text, ShowTextOpening) || strings.HasPrefix(text, ShowMarkdownOpening) ||
		strings.HasPrefix(text, "{\n  \"schema\": \"tracemark.show/")
}
