package report

import "github.com/tracemark/tracemark/trace"

// This file holds what an editor is told. Each place in it has its columns, where those are known.

// Glance is an item as a hover shows it.
type Glance struct {
	*Row
	// Impact is nil unless the cursor is on the declaration. FrozenBy then names the tags that freeze the item.
	Impact   *Impact
	FrozenBy []string
}

// Offer is an ID that may be typed at the cursor.
type Offer struct {
	// Text takes the place of what the completion's Replaces holds.
	Text string
	// About is the item's title, or says that the ID is the next free one.
	About, Label string
}

// Completion is what may be typed at the cursor.
type Completion struct {
	// Replaces is the part of the line that has been typed of it.
	Replaces trace.Columns
	Offers   []Offer
}

// QuickFix settles a finding by replacing a part of one line.
type QuickFix struct {
	Title string
	At    trace.Place
	Text  string
}
