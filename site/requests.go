package site

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// requestRow is a change request in the list of them.
type requestRow struct{ Request, State, Impacts template.HTML }

// requestsPage lists the change requests, and names the repositories whose own are not known.
type requestsPage struct {
	Unread []template.HTML
	part[requestRow]
}

// requestBody is one change request, with all that was signed and done under it.
type requestBody struct {
	ID, Title, State, Place template.HTML
	// Repos is "" unless the site is of several repositories.
	Repos string
	// Impacts is the list as it was written, with its ranges and the IDs that are no items now.
	Impacts, Text template.HTML
	Signatures    []report.RequestSignature
	// Void says why its state does not count.
	Void               string
	Unjudged           []template.HTML
	Edits              some[editRow]
	Findings, Suspects some[findingRow]
}

// editRow is an item that was changed under a request.
type editRow struct {
	Item, Approval template.HTML
	Release        string
	Objections     []string
}

// requestPage shows one change request, and the items that it lists.
type requestPage struct {
	requestBody
	// Builder is "" if the items are none, or too many for an address.
	Builder string
	part[listedRow]
}

// requestState is green only if check has no violation in the request, or under it.
func requestState(r *report.WholeRequest) template.HTML {
	state := badge("accepted", r.State)
	switch {
	case r.Void != "":
		state = badge("pending", r.State+", but void")
	case r.IsAmended():
		state = badge("pending", r.State+", but changed since it was signed")
	case !r.Accepted || r.IsFaulty() || len(r.Unjudged) > 0:
		state = badge("pending", cmp.Or(r.State, "no state"))
	}
	if r.IsFaulty() {
		state += " " + badge("violation", "violation")
	}
	if slices.ContainsFunc(r.Signatures, func(s report.RequestSignature) bool { return s.SelfApproved }) {
		state += " " + badge("pending", "self-approved")
	}
	return state
}

// requestFor returns the request with an ID of the site, unless it is of another repository than the one that cites it.
func (c *catalog) requestFor(repo, id string) *report.WholeRequest {
	if r := c.wholeRequests[id]; r != nil && slices.Contains(r.Repos, repo) {
		return r
	}
	return nil
}

// requestNamed returns the request that a word means in a text of some repository, or nil.
func (c *catalog) requestNamed(repo, word string) *report.WholeRequest {
	if len(c.requestsByName) == 0 {
		return nil
	}
	if other, id, isQualified := strings.Cut(word, ":"); isQualified {
		repo, word = other, id
	}
	return c.requestsByName[trace.Ref{Repo: repo, ID: strings.ToLower(word)}]
}

func (c *catalog) addRequests(requests []*report.WholeRequest) {
	c.wholeRequests = map[string]*report.WholeRequest{}
	c.requestsByName = map[trace.Ref]*report.WholeRequest{}
	for _, r := range requests {
		c.wholeRequests[r.ID] = r
		for _, repo := range r.Repos {
			c.requestsByName[trace.Ref{Repo: repo, ID: strings.ToLower(r.OwnID)}] = r
		}
	}
}

func (v view) titledRequest(r *report.WholeRequest) template.HTML {
	return anchor(v.href(address.Request(r.ID)), escaped(r.ID)) + " " + escaped(r.Title)
}

// describeRequest is for the ID of one of the site's requests.
func (v view) describeRequest(id string) template.HTML {
	return v.titledRequest(v.wholeRequests[id]) + " " + requestState(v.wholeRequests[id])
}

// describerFor returns a function that describes what a repository cites, and says so if it has no such request.
func (v view) describerFor(repo string) func(id string) template.HTML {
	return func(id string) template.HTML {
		if v.requestFor(repo, id) == nil {
			return escaped(id) + " " + badge("unverified", "not found")
		}
		return v.describeRequest(id)
	}
}

// resolverOf reads a request in the terms of its repository. One that several share is in the site's own.
func (v view) resolverOf(r *report.WholeRequest) resolver {
	if len(r.Repos) == 1 {
		return resolver{view: v, repo: r.Repos[0], file: r.Path}
	}
	return resolver{view: v, file: r.Path}
}

func (v view) impactsOf(r *report.WholeRequest, most int) template.HTML {
	link := func(id string) string { return string(prose.LinkIDs(clip(id), v.resolverOf(r))) }
	return template.HTML(andMore(firstOf(r.Impacts, most, link), ", and "))
}

// holdersOf names the repositories of a request, where that tells it from others.
func (v view) holdersOf(r *report.WholeRequest) string {
	if !v.Header.AcrossRepos {
		return ""
	}
	name := func(repo string) string { return cmp.Or(repo, v.Header.Name, "this repository") }
	return clip(strings.Join(each(r.Repos, name), ", "))
}

// requestBody cuts each list to most entries. It does not cut the text.
func (v view) requestBody(r *report.WholeRequest, most int) requestBody {
	const widestGrowth = 100 // Of text that is set as HTML.
	source := withFrontMatterAsCode(r.Text)
	text, _ := v.markdown.HTML(prose.Text{
		Source: source, Resolver: v.resolverOf(r), Limit: itemTextBytes + widestGrowth*len(source),
	})
	return requestBody{
		ID: escaped(r.ID), Title: escaped(r.Title), State: requestState(r), Place: v.place(trace.Place{Path: r.Path}),
		Repos: v.holdersOf(r), Impacts: v.impactsOf(r, most), Text: text, Signatures: r.Signatures, Void: clip(r.Void),
		Unjudged: each(r.Unjudged, omission), Edits: firstOf(unapprovedFirst(r.Edits), most, v.editRow),
		Findings: firstOf(violationsFirst(r.Findings), most, v.findingRow),
		Suspects: firstOf(r.Suspects, most, func(f *trace.Finding) findingRow { return v.findingRow(*f) }),
	}
}

// withFrontMatterAsCode keeps front matter from being set as a rule and a heading.
func withFrontMatterAsCode(text string) string {
	for _, fence := range []string{"---\n", "+++\n"} {
		rest, isOpened := strings.CutPrefix(text, fence)
		if matter, body, isClosed := strings.Cut(rest, "\n"+fence); isOpened && isClosed {
			return "    " + strings.ReplaceAll(matter, "\n", "\n    ") + "\n\n" + body
		}
	}
	return text
}

func unapprovedFirst(edits []report.RequestEdit) []report.RequestEdit {
	return slices.Concat(
		where(edits, func(e report.RequestEdit) bool { return e.Approval == report.Unapproved }),
		where(edits, func(e report.RequestEdit) bool { return e.Approval != report.Unapproved }),
	)
}

func (v view) editRow(e report.RequestEdit) editRow {
	row := editRow{
		Item: escaped(e.Item.String() + " " + e.Note), Approval: approvalBadge(e.Approval, e.Findings),
		Release:    e.Release,
		Objections: each(e.Findings, func(f trace.Finding) string { return clip(f.Message) }),
	}
	if it := v.named(e.Item.String()); it != nil && it.Repo == e.Item.Repo {
		row.Item = v.titled(it)
	}
	if e.Release == "" && e.Approval != report.ApprovalUnknown {
		row.Release = "None yet"
	}
	if e.Superseded && e.Approval == report.ApprovalUnknown {
		row.Approval = badge("withdrawn", "superseded") + aside("The item changed again before a baseline had this wording.")
	} else if e.Superseded {
		row.Approval += aside("The item has changed again since.")
	}
	return row
}

func (b *builder) requestPages() []step {
	return each(b.WholeRequests, func(r *report.WholeRequest) step {
		return stepFor(address.Request(r.ID), func() error { return b.publishRequest(r) })
	})
}

func (b *builder) requestIndex() error {
	v := b.viewFrom(address.Requests)
	rows := each(b.WholeRequests, func(r *report.WholeRequest) requestRow {
		return requestRow{v.titledRequest(r) + aside(v.holdersOf(r)), requestState(r), v.impactsOf(r, cellItems)}
	})
	parts := divide(rows, func(r requestRow) int { return 50 + len(r.Request) + len(r.State) + len(r.Impacts) })
	l := page{"requests", address.Requests, address.Requests, "Change requests"}
	return publishList(b, l, parts, &requestsPage{Unread: each(b.UnreadRequests, omission)})
}

func (b *builder) publishRequest(r *report.WholeRequest) error {
	const mostInAddress = 100
	l := page{"request", address.Request(r.ID), address.Requests, r.ID + " " + r.Title}
	v := b.viewFrom(l.url)
	items := b.listedBy()[r.ID]
	whole := requestPage{requestBody: v.requestBody(r, partRows)}
	if len(items) > 0 && len(items) <= mostInAddress {
		whole.Builder = v.builderURL(items...)
	}
	return publishList(b, l, v.listedRows(items), &whole)
}
