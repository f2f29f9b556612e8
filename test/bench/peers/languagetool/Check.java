import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import org.languagetool.JLanguageTool;
import org.languagetool.Languages;
import org.languagetool.rules.ITSIssueType;
import org.languagetool.rules.Rule;
import org.languagetool.rules.RuleMatch;

/**
 * LanguageTool's spelling rules on one thread. Reads a question from each line of JSON, and writes its answer.
 *
 * <p>Arguments: a language code, then "speller" for the dictionary alone or "typos" for all spelling rules.
 */
public class Check {
  /** French and Spanish have their own names for the rules on confused words. */
  static final Set<String> TYPO_CATEGORIES =
      Set.of("TYPOS", "CONFUSED_WORDS", "CAT_HOMONYMES_PARONYMES", "CAT_ELISION", "CONFUSIONS", "CONFUSIONS2");
  static final int SUGGESTIONS = 5;

  record Span(int start, int end) {}
  record Question(String text, List<Span> protectedSpans) {}
  record Match(int start, int end, boolean isSpeller, List<String> suggestions) {}
  record Answer(String text, List<Match> matches, long cpuMicros) {}

  static boolean findsTypos(Rule rule) {
    return rule.getLocQualityIssueType() == ITSIssueType.Misspelling
        || TYPO_CATEGORIES.contains(rule.getCategory().getId().toString());
  }

  static boolean overlaps(RuleMatch match, Span span) {
    return match.getFromPos() < span.end() && span.start() < match.getToPos();
  }

  static Match matchOf(RuleMatch match) {
    var suggestions = match.getSuggestedReplacements().stream().limit(SUGGESTIONS).toList();
    return new Match(match.getFromPos(), match.getToPos(), match.getRule().isDictionaryBasedSpellingRule(), suggestions);
  }

  public static void main(String[] args) throws Exception {
    var tool = new JLanguageTool(Languages.getLanguageForShortCode(args[0]));
    var wanted = tool.getAllActiveRules().stream()
        .filter(rule -> rule.isDictionaryBasedSpellingRule() || (args[1].equals("typos") && findsTypos(rule)))
        .map(Rule::getId)
        .toList();
    tool.disableRules(tool.getAllRules().stream().map(Rule::getId).filter(id -> !wanted.contains(id)).toList());

    var json = new ObjectMapper();
    var clock = ManagementFactory.getThreadMXBean();
    var questions = json.readerFor(Question.class).<Question>readValues(System.in);
    while (questions.hasNext()) {
      var question = questions.next();
      long started = clock.getCurrentThreadCpuTime();
      // Suggestions are found on demand, so those of a protected span cost nothing.
      var matches = tool.check(question.text()).stream()
          .filter(match -> question.protectedSpans().stream().noneMatch(span -> overlaps(match, span)))
          .map(Check::matchOf)
          .toList();
      long cpuMicros = (clock.getCurrentThreadCpuTime() - started) / 1000;
      System.out.write(json.writeValueAsBytes(new Answer(question.text(), matches, cpuMicros)));
      System.out.println();
    }
  }
}
