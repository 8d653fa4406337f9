import com.adobe.epubcheck.api.EpubCheck;
import java.io.File;

/** Runs EPUBCheck on many books in one start of Java, since its own command takes only one. */
public class CheckBooks {
    public static void main(String[] paths) {
        for (String path : paths) {
            // It is 0 for a book with neither errors nor warnings.
            int result = new EpubCheck(new File(path)).doValidate();
            System.out.println("checked " + result + " " + path);
        }
    }
}
