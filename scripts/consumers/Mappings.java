// Parses a synonym file with Lucene, and prints each mapping as "input<tab>output".
// It fails unless the file also loads under StandardAnalyzer, which erases some terms.
// Usage: java -cp LUCENE_JARS Mappings.java FILE
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

public class Mappings {
    public static void main(String[] arguments) throws Exception {
        try (var file = Files.newBufferedReader(Path.of(arguments[0]))) {
            var parser = new SolrSynonymParser(true, true, new StandardAnalyzer());
            parser.parse(file);
            parser.build();
        }
        try (var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
                var file = Files.newBufferedReader(Path.of(arguments[0]))) {
            var parser = new SolrSynonymParser(true, true, new WhitespaceAnalyzer()) {
                @Override
                public void add(CharsRef input, CharsRef output, boolean keep) {
                    out.println((input + "\t" + output).replace('\0', ' '));
                    super.add(input, output, keep);
                }
            };
            parser.parse(file);
            parser.build();
        }
    }
}
