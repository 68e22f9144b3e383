package project_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

// This file holds change control over every format.

const (
	frozenFormatsConfig = formatsConfig + `baselines:
  release: {tags: "v*", covers: [system, requirement]}
change_requests: {dir: changes}
`
	externalFormatConfig = `version: 1
name: pump
externals:
  system: {id: 'SYS-\d+', source: $source}
types:
  requirement: {id: 'REQ-\d+', files: [docs]}
links:
  Parent: {from: [requirement], to: [system]}
baselines:
  release: {tags: "v*", covers: [requirement]}
change_requests: {dir: changes}
`
)

func firstRelease(t *testing.T, content files) team {
	t.Helper()
	tm := team{newRepo(t, content), new(int)}
	tm.write(files{"changes/README.md": "Requests.\n"})
	tm.git("init -q -b main")
	return tm.tag("v1")
}

// deliver puts a specification in the place of the one before.
func (tm team) deliver(w written) team {
	tm.t.Helper()
	tm.must(os.RemoveAll(tm.path("spec")))
	tm.write(w.files)
	return tm
}

func lowerLimit(e *entry) { e.text = strings.Replace(e.text, "999", "500", 1) }

// Verifies: REQ-SUSPECTS, REQ-SOURCES
func TestANewDeliveryInEveryFormatMakesSuspectsOfWhatCitesIt(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			theirs := pumpSpecification().without("REQ")
			content := f.of(theirs).under(strings.Replace(externalFormatConfig, "$source", f.file, 1))
			content["docs/srs.md"] = asMarkdown("a", pumpSpecification().without("SYS")).files["a"]
			tm := firstRelease(t, content)
			expect(t, "links", linksOf(tm.trace()), pumpLinks)
			tm.expectOpen("as tagged", "")
			tm.deliver(f.of(theirs.exportedAgain())).expectOpen("exported again", "")
			tm.must(tm.strictError())
			lowered := theirs.with("SYS-1", lowerLimit).exportedAgain()
			tm.deliver(f.of(lowered)).expectOpen("changed", "suspect REQ-1 SYS-1")
			reassigned := theirs.with("SYS-2", func(e *entry) { e.owner = "Cy" })
			tm.deliver(f.of(reassigned)).tag("v2")
			tm.expectOpen("a field changed", "suspect REQ-2 SYS-2 | suspect REQ-3 SYS-2")
		})
	}
}

// Verifies: REQ-FROZEN
func TestAFrozenEditIsCaughtInEveryFormat(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			s := pumpSpecification()
			tm := firstRelease(t, f.of(s).under(frozenFormatsConfig))
			tm.deliver(f.of(s.with("SYS-1", lowerLimit)))
			tm.expectOpen("text", "change-missing SYS-1 | suspect REQ-1 SYS-1")
			var edits []string
			for _, item := range tm.uncommitted().Items {
				for _, edit := range item.Redline {
					if edit.Kind != report.Kept {
						edits = append(edits, string(edit.Kind)+" "+strings.TrimSpace(edit.Text))
					}
				}
			}
			expect(t, "redline", edits, "deleted 999 | inserted 500")
			for what, edit := range map[string]func(*entry){
				"title":     func(e *entry) { e.title = "Beacon" },
				"field":     func(e *entry) { e.owner = "Cy" },
				"link":      func(e *entry) { e.parent = "SYS-1" },
				"no link":   func(e *entry) { e.parent = "" },
				"withdrawn": func(e *entry) { e.isWithdrawn = true },
			} {
				tm.deliver(f.of(s.with("REQ-3", edit))).expectOpen(what, "change-missing REQ-3")
			}
		})
	}
}

// Verifies: REQ-FROZEN
func TestExportingAgainIsNoChangeInAnyFormat(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			tm := firstRelease(t, f.of(pumpSpecification()).under(frozenFormatsConfig))
			tm.deliver(f.of(pumpSpecification().exportedAgain())).expectOpen("exported again", "")
			tm.must(tm.strictError())
			for _, item := range tm.uncommitted().Items {
				if item.Change != nil {
					t.Errorf("this counts as changed: %+v", item.Change)
				}
			}
		})
	}
}

// Verifies: REQ-SUSPECTS
func TestTextOutsideItemsIsWatchedInEveryFormat(t *testing.T) {
	t.Parallel()
	for _, f := range slices.DeleteFunc(documentFormats(), documentFormat.isFolder) {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			for _, s := range []specification{pumpSpecification(), pumpSpecification().exportedAgain()} {
				tm := firstRelease(t, f.of(s).under(frozenFormatsConfig))
				s.intro = "All doses are in litres."
				tm.deliver(f.of(s)).expectOpen("changed", "suspect "+f.file+" "+f.file)
			}
		})
	}
}

// Verifies: REQ-FROZEN
func TestOnlyADeliveredFormatNeedsNoChangeField(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			tm := firstRelease(t, f.of(pumpSpecification()).under(frozenFormatsConfig))
			next := pumpSpecification().
				with("REQ-2", func(e *entry) { e.text = "The bell shall ring at once." }).
				plus(entry{id: "REQ-4", title: "Door", text: "The door shall lock.", owner: "Cy", parent: "SYS-1"})
			const unapproved = "change-missing REQ-2 | change-missing REQ-4"
			tm.deliver(f.of(next)).expectOpen("no request", unapproved)
			tm.typed(qa, "CR-1", "draft", "REQ-2, REQ-3, REQ-4")
			expectText(t, tm.said(), "REQ-2", "REQ-4")
			tm.typed(qa, "CR-1", "accepted", "REQ-2, REQ-3, REQ-4")
			removed, gone := "request-open CR-1", "change-missing"
			if !f.isDelivered {
				tm.expectOpen("not cited", unapproved+" | request-open CR-1")
				cite := func(e *entry) { e.change = "CR-1" }
				next = next.with("REQ-2", cite).with("REQ-4", cite)
				removed += " | frozen-deleted REQ-3"
				gone = "frozen-deleted"
			}
			tm.deliver(f.of(next)).expectOpen("listed", "request-open CR-1")
			tm.deliver(f.of(next.without("REQ-3"))).expectOpen("removed", removed)
			tm.deliver(f.of(next.with("REQ-1", func(e *entry) { e.owner = "Cy" })))
			tm.expectOpen("one more", "change-missing REQ-1 | request-open CR-1")
			tm.deliver(f.of(next.without("REQ-1")))
			tm.expectOpen("removed, and not listed", gone+" REQ-1 | request-open CR-1")
		})
	}
}

// Verifies: REQ-FROZEN
func TestAnImageInAnArchiveIsFrozenWithItsItem(t *testing.T) {
	t.Parallel()
	s := pumpSpecification()
	tm := firstRelease(t, asReqIFArchive("spec/a.reqifz", s).under(frozenFormatsConfig))
	tm.deliver(archiveWith("spec/a.reqifz", s, drawing+" in blue"))
	tm.expectOpen("redrawn", "change-missing SYS-2 | suspect REQ-2 SYS-2 | suspect REQ-3 SYS-2")
}
