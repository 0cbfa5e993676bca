package search

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// How much a word counts as evidence. A library is too small to show by its own counts which words
// turn up in talk about anything, so the lists below say that.
const (
	everydayWeight = 0.38
	ordinaryWeight = 0.55
	specificWeight = 1
)

func weightOf(word string, kind wordKind) float32 {
	if utf8.RuneCountInString(word) == 1 || strings.Trim(word, "0123456789") == "" {
		return everydayWeight
	}
	if kind != wholeWord {
		// Japanese writes its endings and particles in hiragana.
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }) {
			return everydayWeight
		}
		return specificWeight
	}
	switch wanted := stem(word); {
	case hasStem(everydayList(), wanted):
		return everydayWeight
	case hasStem(ordinaryList(), wanted):
		return ordinaryWeight
	}
	return specificWeight
}

// hasStem tries only the words of a sorted list that begin alike, since stemming all would cost every turn.
func hasStem(list []string, wanted string) bool {
	start := wanted
	// These may be the stemmer's own, as in "studi" and "capabl".
	if len(wanted) > 2 && strings.ContainsAny(wanted[len(wanted)-1:], "eil") {
		start = wanted[:len(wanted)-1]
	}
	at, _ := slices.BinarySearch(list, start)
	for ; at < len(list) && strings.HasPrefix(list[at], start); at++ {
		if list[at] == wanted || stem(list[at]) == wanted {
			return true
		}
	}
	return false
}

var (
	everydayList = sync.OnceValue(func() []string { return strings.Fields(everydayWords) })
	ordinaryList = sync.OnceValue(func() []string { return strings.Fields(ordinaryWords) })
)

// everydayWords say next to nothing about a subject.
const everydayWords = `
able actual actually add ago agree ahead allow along amount answer anyway appear apply argument array ask available away back bad
based become begin beginning behind believe best better big bigger bit block bottom branch break brief briefly bring broken bug
build busy buy call came care case catch cause change cheap check choose class clear close code column come comment complete
constant continue conversation cool copy correct count couple course create current cut day decide decrease delete detail diff
difference different double drop early easy edit eight end english enough entire error exactly example expect explain extra fact
fail fall far fast feel file final find fine finish first five fix folder follow forget form four front full function general give
given go goes going gone good great guess guy half hand handle happen happy hard hear help high hit hmm hold home hope hour idea
import important include increase input instead issue item job keep kid kind knew know large last late later learn least leave
left less level life limit line list little live long look loop lose lot love low made main make match matter mean meant mention
message method middle mind minute miss model moment month morning move name near need never new next nice night nine note number
old one open option order original output page paragraph parameter part pass past people perfect person pick piece place plain
plan point possible pretty previous print problem provide pull push put question quick quickly read ready real reason recommend
remember remove rename repeat replace reply response rest result return right row run said save say second section see seem send
sense sentence set seven several share short shorter show side simple simpler six size skip sleep slow small soon sort sound split
standard start stay step stop story string stuff suggest summary suppose swap table take talk task tell ten test text thing think
third thought three time title today together told tomorrow tonight took top topic touch true try turn two type understand undo
update user usual value variable version wait want watch way week weekend well went whole win wish word work world write wrong
wrote year yesterday
`

// ordinaryWords are common in English or in talk about software, and have a part in many subjects.
const ordinaryWords = `
ability absolute accept access accord account accurate achieve across act action active activity adapt additional address adjust
admin advance advantage advice affect age agent aim air alert align alone alternative analysis analyze anchor angle announce api app
application approach appropriate approve architecture area arrange arrive article aspect assess asset assign assist assume attach
attempt attention attribute author auto automate automatic average avoid aware background balance band bar base basic basis batch
bear beat behavior benefit beyond bill bind black blank blue board body book border bother bound boundary box bridge bright broad
browser budget buffer built bunch burn business button cache calculate cancel capability capable capacity capture car card careful
carry category cell center central certain chain challenge chance channel character charge chat child choice circle city claim
classic clean click client clock cloud cold collect collection color combine command commit common communicate company compare
compatible compile complex component comprehensive compute computer concept concern conclusion condition confidence config
configuration configure confirm conflict confuse connect connection consider consistent console constraint construct consume contact
contain container content context contract contrast contribute control convention conversion convert core corner cost country cover
crash critical cross custom customer cycle daily damage dark data database date dead deal debug decision declare dedicated deep
default define definition degree delay deliver demand depend dependency deploy depth derive describe description design desire
detect determine dev develop developer development device die direct direction directory disable discover discuss discussion disk
display distance distinct distribute divide doc document documentation domain door download draft draw drive driver dry due
duplicate dynamic earn eat edge effect effective efficient effort element emit employee empty enable endpoint energy engine engineer
enhance ensure enter entity entry environment equal escape especially essential establish estimate evaluate event evidence exact
exceed exception exclude execute exist exit expand experience expert explicit explore export expose express expression extend
extension external extract eye face factor failure fair fake false family favorite feature feed feedback fetch field figure fill
filter fire fit flag flat flexible float floor flow fly focus food foot force forever format formula forward foundation frame
framework free frequent fresh friend friendly future gain game gap gate gather generate generation generic git global goal grade
grant graph green ground group grow growth guarantee guard guidance guide guideline hang head header health heavy height hidden hide
highlight hint hire history hook host hot house html http huge human hundred hurt id ideal identify identity ignore immediate impact
implement implementation improve incomplete incorrect independent index indicate individual industry info inform information
infrastructure initial inline insert inside insight inspect install instance instruction integrate integration intend intent
interact interactive interest interface internal interpret interval introduce invalid investigate invoke involve isolate iterate
join json judge jump key kick kill knowledge label lack land language latest launch law layer layout lazy lead leak legacy length
lesson letter library lie lift light likely link listen literal load local locate location lock log logic login loose loss lower
machine maintain major manage management manager manual map mark market mass master material max maximum measure mechanism media
medium meet meeting member memory menu merge mess meta metadata metric migrate migration mile million min minimal minimum minor
mistake mix mobile mode modern modify module money monitor monthly multi multiple music mutual narrow native natural nature navigate
nearby necessary negative nest network node noise none normal notice notification null numeric object objective observe obtain
obvious occur odd offer office official offline often online operate operation operator opinion opportunity optimal optimization
optimize optional organization organize outcome outline outside overall overlap override overview owner pace pack package pain pair
panel paper parallel parent park parse partial particular party password paste patch path pattern pause pay peak percent perform
performance period permission persist personal phase phone phrase physical pin pipe pipeline platform play plot plugin plus policy
pool poor pop popular port position positive post potential power practical practice precise predict prefer preference prefix
prepare present preserve press pressure prevent preview primary principle prior priority private pro probably procedure proceed
process produce product production professional profile program progress project promise prompt proof proper property proposal
propose protect protocol prove public publish pure purpose quality quantity quarter query queue quiet quote race raise random range
rank rapid rare rate ratio raw reach react reader readme reality realize reasonable rebuild receive recent recipe recognize record
recover red reduce refer reference refine reflect refresh regard region register regular reject relate relationship relative release
relevant reliable rely remain remind remote render repair repo report repository represent reproduce request require requirement
research reset resolution resolve resource respect respond responsible restart restore restrict resume retain retrieve retry reuse
reveal reverse revert review revise rewrite rich ring rise risk road robust role roll room root rotate rough round route routine
rule runtime safe safety sample scale scan scenario scene schedule scheme school scope score scratch screen script scroll search
season seat secret secure security seed seek segment select selection self sell senior separate sequence series serious serve server
service session setting settle setup shape sharp sheet shell shift ship shop shot shut sign signal significant silent similar since
single sit site situation skill slice slight slot smart smooth snippet soft software solid solution solve source space speak spec
special specific specify speed spell spend spot spread square stable stack staff stage stale stand star state statement static
status steady stick stock storage store straight strange strategy stream street strength strict strip strong structure stuck student
study style subject submit subset succeed success successful sudden suit suite sum supply support surface suspect switch symbol sync
syntax system tab tag tail target teach team tech technical technique technology temp template temporary tend term terminal theme
theory thin thousand thread threshold throughout throw ticket tie tier tight timeout tiny tip toggle token tone tool total trace
track trade traffic train transfer transform transition translate travel treat tree trend trial trick trigger trim trip trouble
trust tune twice typical ui unclear unexpected unique unit universal unknown unless unused upgrade upload upper urgent url usage
useful utility valid validate validation variant variation variety various vary verify versus view virtual visible visit visual
voice volume wake walk wall warm warn warning waste water wave weak wear web website weekly weight weird welcome white wide wild
window wire wonder worker workflow workspace worry worse worst worth wrap wrapper writer yaml yield young zero zone
`
