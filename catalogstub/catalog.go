package catalogstub

import (
	"slices"
	"sync"
)

// Route is a kind of request, the same across sources.
type Route string

const (
	Search   Route = "search"
	Detail   Route = "detail"
	Download Route = "download"
	// Unknown is a path that no catalogue has.
	Unknown Route = "unknown"
)

// Request is an entry of a catalogue's log.
type Request struct {
	Source Source `json:"source"`
	Route  Route  `json:"route"`
	// Target is the path below the endpoint, with the query.
	Target string    `json:"target"`
	Fault  FaultKind `json:"fault,omitempty"`
	// Authorized tells whether credentials came along. They are never kept.
	Authorized bool `json:"authorized,omitempty"`
}

// maxLog bounds the memory that a host in a loop can take.
const maxLog = 2000

// catalog is what one host sees at its three endpoints.
type catalog struct {
	mu       sync.Mutex
	skills   []Skill
	fault    Fault
	requests []Request
	// lifted closes when the fault is replaced, and struck when it first hits a request.
	lifted, struck chan struct{}
}

func newCatalog() *catalog {
	return &catalog{lifted: make(chan struct{}), struck: make(chan struct{})}
}

func (c *catalog) publish(skill Skill) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.skills = append(c.without(skill.Source, skill.ID), skill)
}

func (c *catalog) withdraw(source Source, id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.skills = c.without(source, id)
}

func (c *catalog) without(source Source, id string) []Skill {
	return slices.DeleteFunc(c.skills, func(s Skill) bool { return s.Source == source && s.ID == id })
}

func (c *catalog) offered(source Source) offer {
	c.mu.Lock()
	defer c.mu.Unlock()
	return offer(c.skills).where(func(s Skill) bool { return s.Source == source })
}

func (c *catalog) setFault(fault Fault) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.lifted)
	c.fault, c.lifted, c.struck = fault, make(chan struct{}), make(chan struct{})
}

// admit logs a request, and returns the fault that hits it and the signal of that fault's end.
func (c *catalog) admit(request Request) (FaultKind, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fault.hits(request) {
		request.Fault = c.fault.Kind
		select {
		case <-c.struck:
		default:
			close(c.struck)
		}
	}
	if len(c.requests) < maxLog {
		c.requests = append(c.requests, request)
	}
	return request.Fault, c.lifted
}

func (c *catalog) log() (requests []Request, struck <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return append([]Request{}, c.requests...), c.struck
}

// offer is the skills of one source at one moment.
type offer []Skill

func (o offer) where(keep func(Skill) bool) offer {
	var kept offer
	for _, skill := range o {
		if keep(skill) {
			kept = append(kept, skill)
		}
	}
	return kept
}
