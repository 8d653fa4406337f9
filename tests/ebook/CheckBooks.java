import com.adobe.epubcheck.api.EpubCheck;
import com.adobe.epubcheck.util.WriterReportImpl;
import java.io.File;
import java.io.PrintWriter;

/** Runs EPUBCheck on many books in one start of Java, since its own command takes only one. */
public class CheckBooks {
    public static void main(String[] paths) {
        PrintWriter out = new PrintWriter(System.out, true);
        for (String path : paths) {
            // It is 0 for a book with neither errors nor warnings.
            int result = new EpubCheck(new File(path), new WriterReportImpl(out)).doValidate();
            out.println("checked " + result + " " + path);
        }
    }
}
