// Indexes documents with Lucene, and prints the numbers of those that each query finds, best first.
// Usage: java -cp LUCENE_JARS Search.java DOCUMENTS QUERIES, each with one a line.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;

public class Search {
    public static void main(String[] arguments) throws Exception {
        var analyzer = new StandardAnalyzer();
        var directory = new ByteBuffersDirectory();
        try (var writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
            for (var line : Files.readAllLines(Path.of(arguments[0]))) {
                var document = new Document();
                document.add(new TextField("body", line, Field.Store.NO));
                writer.addDocument(document);
            }
        }
        var searcher = new IndexSearcher(DirectoryReader.open(directory));
        for (var line : Files.readAllLines(Path.of(arguments[1]))) {
            var found = new StringJoiner(" ");
            for (var hit : searcher.search(new QueryParser("body", analyzer).parse(line), 100).scoreDocs)
                found.add(String.valueOf(hit.doc));
            System.out.println(found);
        }
    }
}
