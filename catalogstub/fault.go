package catalogstub

import (
	"net/http"
	"slices"
	"strconv"
	"time"
)

// FaultKind is a way in which a catalogue fails.
type FaultKind string

const (
	// Dropped closes the connection without a reply.
	Dropped FaultKind = "dropped"
	// ServerError answers HTTP 500.
	ServerError FaultKind = "500"
	// Cut sends half of the promised body and closes the connection.
	Cut FaultKind = "cut"
	// Nonsense answers HTTP 200 with a web page: neither a zip nor JSON.
	Nonsense FaultKind = "nonsense"
	// Held sends half of the body, and the rest when the fault is lifted.
	Held FaultKind = "held"
	// Hang sends nothing until the fault is lifted.
	Hang FaultKind = "hang"
	// Trickle sends a byte now and then, which defeats a timeout that each read renews.
	Trickle FaultKind = "trickle"
	// RateLimited answers HTTP 429 and asks for a minute's wait.
	RateLimited FaultKind = "429"
)

var faultKinds = []FaultKind{Dropped, ServerError, Cut, Nonsense, Held, Hang, Trickle, RateLimited}

// trickleGap is below any sensible read timeout.
const trickleGap = 400 * time.Millisecond

// Fault makes requests fail. An empty source or route means all, and the zero value is no fault.
type Fault struct {
	Kind   FaultKind `json:"kind"`
	Source Source    `json:"source,omitempty"`
	Route  Route     `json:"route,omitempty"`
}

func (f Fault) valid() bool { return f.Kind == "" || slices.Contains(faultKinds, f.Kind) }

func (f Fault) hits(r Request) bool {
	return f.Kind != "" && (f.Source == "" || f.Source == r.Source) && (f.Route == "" || f.Route == r.Route)
}

// reply is a whole answer, so that a fault can send any part of it.
type reply struct {
	status      int
	contentType string
	body        []byte
}

func (a reply) writeHeader(w http.ResponseWriter) {
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(a.body)))
	w.WriteHeader(a.status)
}

func (a reply) write(w http.ResponseWriter) {
	a.writeHeader(w)
	flush(w, a.body)
}

// flush ignores errors: a client that hung up is ordinary here.
func flush(w http.ResponseWriter, part []byte) {
	_, _ = w.Write(part)
	_ = http.NewResponseController(w).Flush()
}

// deliver sends a reply as the fault lets it through.
func deliver(w http.ResponseWriter, r *http.Request, answer reply, kind FaultKind, lifted <-chan struct{}, refuse func(status int) reply) {
	await := func(pause <-chan time.Time) {
		select {
		case <-lifted:
		case <-pause:
		case <-r.Context().Done():
			panic(http.ErrAbortHandler)
		}
	}
	half := len(answer.body) / 2
	switch kind {
	case Dropped:
		panic(http.ErrAbortHandler)
	case ServerError:
		refuse(http.StatusInternalServerError).write(w)
	case RateLimited:
		w.Header().Set("Retry-After", "60")
		refuse(http.StatusTooManyRequests).write(w)
	case Nonsense:
		reply{http.StatusOK, "text/html", []byte("<html><body>Sign in to use this network.</body></html>\n")}.write(w)
	case Cut:
		answer.writeHeader(w)
		flush(w, answer.body[:half])
		panic(http.ErrAbortHandler)
	case Held:
		answer.writeHeader(w)
		flush(w, answer.body[:half])
		await(nil)
		flush(w, answer.body[half:])
	case Hang:
		await(nil)
		answer.write(w)
	case Trickle:
		// Leading blanks keep JSON valid, and make even an empty result last minutes.
		if answer.contentType == jsonType {
			answer.body = append(slices.Repeat([]byte(" "), 500), answer.body...)
		}
		answer.writeHeader(w)
		for i := range answer.body {
			flush(w, answer.body[i:i+1])
			await(time.After(trickleGap))
		}
	default:
		answer.write(w)
	}
}
