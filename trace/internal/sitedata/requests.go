package sitedata

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/report"
)

// wholeRequests joins what each member knows of a request, since several may share one.
func (c control) wholeRequests() []*report.WholeRequest {
	all := make([]*report.WholeRequest, len(c.requests.All))
	byID := map[string]*report.WholeRequest{}
	for i, r := range c.requests.All {
		all[i] = &report.WholeRequest{Request: r}
		byID[r.ID] = all[i]
	}
	for _, m := range c.Checkouts() {
		deletions := c.deletionsIn(m)
		for _, own := range m.Repo.Control().Requests.All {
			whole := byID[c.requests.IDOf(m, own.ID)]
			whole.Repos = append(whole.Repos, m.Name)
			whole.OwnID = own.ID
			whole.Text = own.Text
			whole.Void = cmp.Or(whole.Void, own.Void)
			addSignatures(whole, m, own)
			c.addWork(whole, m, own, deletions)
		}
	}
	for _, whole := range all {
		for i := 0; i < len(whole.Signatures) && len(whole.Repos) == 1; i++ {
			whole.Signatures[i].Repo = ""
		}
	}
	return all
}

func addSignatures(whole *report.WholeRequest, m *product.Member, own *request.Request) {
	add := func(signed report.RequestSignature) {
		at := slices.IndexFunc(whole.Signatures, func(known report.RequestSignature) bool {
			isSameAct := known.Act == signed.Act && known.Repo == signed.Repo
			return isSameAct && known.By == signed.By && known.Date == signed.Date
		})
		if at < 0 {
			whole.Signatures = append(whole.Signatures, signed)
		} else if signed.SelfApproved {
			whole.Signatures[at].SelfApproved = true
		}
	}
	if own.Acceptance != nil {
		add(report.RequestSignature{Signature: *own.Acceptance, Act: "Accepted"})
	}
	if own.Closing != nil {
		add(report.RequestSignature{Signature: *own.Closing, Act: "Closed", Repo: cmp.Or(m.Name, m.Config.Name)})
	}
}

// addWork adds what one member has done under a request.
func (c control) addWork(
	whole *report.WholeRequest, m *product.Member, own *request.Request, deletions []trace.Finding,
) {
	whole.Findings = append(whole.Findings, c.findings.byRequest[trace.Ref{Repo: m.Name, ID: request.Key(own.ID)}]...)
	if why := c.whyUnjudged(m); why != "" {
		whole.Unjudged = append(whole.Unjudged, report.Omission{Repo: m.Name, Why: why})
	}
	edits := m.Repo.Control().EditsUnder(own)
	// A deleted item cites nothing, so it is taken for the work of each open request that lists it.
	for _, f := range deletions {
		if id := ident.Stable(f.ID); own.Accepted && own.Closing == nil && own.Lists(id) {
			edits = slices.DeleteFunc(edits, func(e report.RequestEdit) bool { return e.Item.ID == id })
			edits = append(edits, report.RequestEdit{Item: trace.Ref{ID: id}, Approval: report.Unapproved})
		}
	}
	isListed := map[*trace.Finding]bool{}
	for _, f := range whole.Suspects {
		isListed[f] = true
	}
	for _, edit := range edits {
		edit.Item.Repo = m.Name
		if objections := c.findings.objectionsTo(edit.Item); len(objections) > 0 && !edit.Superseded {
			edit.Approval = report.Unapproved
			edit.Findings = objections
		}
		whole.Edits = append(whole.Edits, edit)
		// The suspects of a later edit are not those of a request that was closed before it.
		if edit.Superseded && own.Closing != nil {
			continue
		}
		for _, f := range c.findings.byCause[edit.Item] {
			if !isListed[f] {
				whole.Suspects = append(whole.Suspects, f)
			}
			isListed[f] = true
		}
	}
}

func (c control) deletionsIn(m *product.Member) (deletions []trace.Finding) {
	for _, f := range c.findings.all {
		if f.Code == codes.FrozenDeleted && f.Repo == m.Name {
			deletions = append(deletions, f)
		}
	}
	return deletions
}

// unreadRequests names the members whose requests are not known.
func (c control) unreadRequests() (unread []report.Omission) {
	for _, m := range c.Members {
		switch {
		case !m.IsRead():
			unread = append(unread, report.Omission{Repo: m.Name, Why: "it could not be read"})
		case m.Repo == nil:
			why := "it is read from an export, which holds no request"
			unread = append(unread, report.Omission{Repo: m.Name, Why: why})
		case m.Repo.Control().Requests.Err != nil:
			why := "the folder " + m.Shown(m.Repo.Control().Requests.Dir) + " is missing or cannot be read"
			unread = append(unread, report.Omission{Repo: m.Name, Why: why})
		}
	}
	return unread
}
