package io.shadowheap.bench.workloads;

import java.io.IOException;
import java.util.SplittableRandom;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Replaces documents in a Lucene index in memory, and searches it. */
final class SearchIndex implements Workload.Operation {
    private static final int DOCUMENTS = 20_000;
    private static final int VOCABULARY = 20_000;

    private final IndexWriter writer = new IndexWriter(
            new ByteBuffersDirectory(),
            new IndexWriterConfig(new StandardAnalyzer()).setMergeScheduler(new SerialMergeScheduler()));
    private final SearcherManager searchers;

    SearchIndex() throws IOException {
        var random = new SplittableRandom(0);
        for (int id = 0; id < DOCUMENTS; id++) {
            write(id, random);
        }
        searchers = new SearcherManager(writer, null);
    }

    @Override
    public void run(SplittableRandom random) throws IOException {
        int id = random.nextInt(DOCUMENTS);
        write(id, random);
        if (id % 1000 == 0) {
            searchers.maybeRefresh();
        }
        var query = new BooleanQuery.Builder();
        for (int i = 0; i < 2; i++) {
            query.add(new TermQuery(new Term("text", word(random))), BooleanClause.Occur.SHOULD);
        }
        IndexSearcher searcher = searchers.acquire();
        try {
            searcher.search(query.build(), 10);
        } finally {
            searchers.release(searcher);
        }
    }

    private void write(int id, SplittableRandom random) throws IOException {
        var text = new StringBuilder();
        for (int i = 0; i < 40; i++) {
            text.append(word(random)).append(' ');
        }
        var document = new Document();
        document.add(new StringField("id", String.valueOf(id), Field.Store.YES));
        document.add(new TextField("text", text.toString(), Field.Store.YES));
        writer.updateDocument(new Term("id", String.valueOf(id)), document);
    }

    /** Low numbers are common, as some words are. */
    private static String word(SplittableRandom random) {
        return "w" + (int) Math.pow(VOCABULARY, random.nextDouble());
    }
}
