package project

import (
	"fmt"
	"path"
	"time"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/report"
)

// SignQuery names a change request that git's user signs.
type SignQuery struct {
	// ID may be the path of its file too.
	ID   string
	When time.Time
}

// Signing is what is to be written into a request's file. Its Apply gives the new content.
type Signing = request.Signing

// Accept records that a request is accepted as it now reads. It is not safe for concurrent use.
func (p *Project) Accept(query SignQuery) (*Signing, error) {
	found, signature, err := p.toSign(query)
	if err != nil {
		return nil, err
	}
	return p.own.Control().Requests.Accept(found, signature)
}

// Conclude closes a request, with the wording of all that was done under it. It is not safe for concurrent use.
func (p *Project) Conclude(query SignQuery) (*Signing, error) {
	found, signature, err := p.toSign(query)
	if err != nil {
		return nil, err
	}
	return p.own.Control().Requests.Close(found, signature, p.product.OpenSuspects())
}

func (p *Project) toSign(query SignQuery) (*request.Request, report.Signature, error) {
	signature := report.Signature{Date: request.Date(query.When)}
	if err := p.product.RefuseUnjudged(); err != nil {
		return nil, signature, err
	}
	id := query.ID
	if named := config.RequestID(path.Base(id)); named != "" {
		id = named
	}
	found, err := p.own.Control().Requests.Named(id)
	if err != nil {
		return nil, signature, err
	}
	if signature.By, err = p.signer("request"); err != nil {
		return nil, signature, fmt.Errorf("cannot sign %s: %w", found.ID, err)
	}
	return found, signature, nil
}
