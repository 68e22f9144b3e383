package report

// Item is one item with what it says, its direct links and its findings.
type Item struct {
	Header
	Item *Row `json:"item"`
	// Text is a document item's Markdown, and "" for code.
	Text string `json:"text"`
	// Requests holds the IDs of the change requests that list the item.
	Requests []string `json:"requests"`
}
