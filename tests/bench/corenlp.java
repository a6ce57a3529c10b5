// Prints Stanford CoreNLP's statistical coreference for each text file, in the layout of `whom resolve --format jsonl`.
// A pronoun's antecedent is the nearest earlier mention of its chain that is not a pronoun.
// With --neural first, it prints the neural system's chains in the layout of `whom entities --format jsonl`.
import edu.stanford.nlp.coref.CorefCoreAnnotations;
import edu.stanford.nlp.coref.data.CorefChain;
import edu.stanford.nlp.coref.data.CorefChain.CorefMention;
import edu.stanford.nlp.coref.data.Dictionaries.Animacy;
import edu.stanford.nlp.coref.data.Dictionaries.MentionType;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.ling.IndexedWord;
import edu.stanford.nlp.pipeline.CoreDocument;
import edu.stanford.nlp.pipeline.CoreSentence;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import edu.stanford.nlp.semgraph.SemanticGraph;
import edu.stanford.nlp.semgraph.SemanticGraphEdge;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;

class CoreNlpPeer {
  public static void main(String[] arguments) throws Exception {
    boolean isNeural = arguments.length > 0 && arguments[0].equals("--neural");
    List<String> files = List.of(arguments).subList(isNeural ? 1 : 0, arguments.length);
    Properties settings = new Properties();
    // The neural system finds its mentions in constituency trees.
    settings.setProperty("annotators", "tokenize,pos,lemma,ner," + (isNeural ? "parse" : "depparse") + ",coref");
    settings.setProperty("parse.maxlen", "100");
    settings.setProperty("ssplit.newlineIsSentenceBreak", "two");
    settings.setProperty("coref.algorithm", isNeural ? "neural" : "statistical");
    // Coreference reads neither times nor fine-grained names, and they are slow.
    settings.setProperty("ner.useSUTime", "false");
    settings.setProperty("ner.applyFineGrained", "false");
    StanfordCoreNLP pipeline = new StanfordCoreNLP(settings);
    for (String file : files) {
      CoreDocument document = pipeline.processToCoreDocument(Files.readString(Path.of(file)));
      for (CorefChain chain : document.annotation().get(CorefCoreAnnotations.CorefChainAnnotation.class).values()) {
        if (isNeural) {
          printEntity(file, document, chain);
        } else {
          printChain(file, document, chain);
        }
      }
    }
  }

  static void printEntity(String file, CoreDocument document, CorefChain chain) {
    List<String> mentions = new ArrayList<>();
    for (CorefMention mention : chain.getMentionsInTextualOrder()) {
      List<CoreLabel> tokens = document.sentences().get(mention.sentNum - 1).tokens();
      CoreLabel head = tokens.get(mention.headIndex - 1);
      mentions.add(String.format("{\"start\":%d,\"end\":%d,\"head_start\":%d,\"head_end\":%d}",
          bytesBefore(document, tokens.get(mention.startIndex - 1).beginPosition()),
          bytesBefore(document, tokens.get(mention.endIndex - 2).endPosition()),
          bytesBefore(document, head.beginPosition()), bytesBefore(document, head.endPosition())));
    }
    System.out.printf("{\"file\":\"%s\",\"entity\":%d,\"kind\":\"%s\",\"mentions\":[%s]}%n",
        Path.of(file).getFileName(), chain.getChainID(), inferKind(document, chain), String.join(",", mentions));
  }

  // CoreNLP gives a chain no kind, so it comes from the representative mention's entity tag, or else from animacy.
  static String inferKind(CoreDocument document, CorefChain chain) {
    CorefMention mention = chain.getRepresentativeMention();
    String tag = document.sentences().get(mention.sentNum - 1).tokens().get(mention.headIndex - 1).ner();
    if (tag.equals("LOCATION")) return "place";
    if (tag.equals("ORGANIZATION")) return "organization";
    boolean isAnimate = chain.getMentionsInTextualOrder().stream().anyMatch(each -> each.animacy == Animacy.ANIMATE);
    return tag.equals("PERSON") || isAnimate ? "person" : "thing";
  }

  static void printChain(String file, CoreDocument document, CorefChain chain) {
    List<CoreLabel> heads = List.of();
    for (CorefMention mention : chain.getMentionsInTextualOrder()) {
      CoreSentence sentence = document.sentences().get(mention.sentNum - 1);
      CoreLabel head = sentence.tokens().get(mention.headIndex - 1);
      if (mention.mentionType != MentionType.PRONOMINAL) {
        heads = conjunctHeads(sentence, mention, head);
        continue;
      }
      String antecedents = heads.stream()
          .map(word -> String.format("{\"head_start\":%d,\"head_end\":%d}",
              bytesBefore(document, word.beginPosition()), bytesBefore(document, word.endPosition())))
          .collect(Collectors.joining(","));
      System.out.printf("{\"file\":\"%s\",\"start\":%d,\"antecedents\":[%s]}%n",
          Path.of(file).getFileName(), bytesBefore(document, head.beginPosition()), antecedents);
    }
  }

  static List<CoreLabel> conjunctHeads(CoreSentence sentence, CorefMention mention, CoreLabel head) {
    List<CoreLabel> heads = new ArrayList<>(List.of(head));
    SemanticGraph graph = sentence.dependencyParse();
    IndexedWord node = graph.getNodeByIndexSafe(mention.headIndex);
    if (node == null) return heads;
    for (SemanticGraphEdge edge : graph.outgoingEdgeList(node)) {
      int index = edge.getDependent().index();
      if (edge.getRelation().getShortName().equals("conj") && index >= mention.startIndex && index < mention.endIndex) {
        heads.add(edge.getDependent().backingLabel());
      }
    }
    return heads;
  }

  static int bytesBefore(CoreDocument document, int offset) {
    return document.text().substring(0, offset).getBytes(StandardCharsets.UTF_8).length;
  }
}
