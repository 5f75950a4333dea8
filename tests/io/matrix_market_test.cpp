#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "support/scratch_folder.hpp"
#include "support/test_data.hpp"
#include "support/testing.hpp"

namespace lazuli::test {
namespace {

class MatrixMarket : public testing::Test {
 protected:
  std::string write(const std::string& text, const std::string& name = "a.mtx") const {
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }

  template <class Plain = MatrixXd>
  Plain read(const std::string& afterTheBanner) const {
    return load<Plain>(write("%%MatrixMarket matrix " + afterTheBanner));
  }

  template <class Plain = MatrixXd>
  std::string refusal(const std::string& afterTheBanner) const {
    return messageOf<FileError>([&] { read<Plain>(afterTheBanner); });
  }

  ScratchFolder folder;
};

TEST_F(MatrixMarket, EachPublicFileGivesItsExpectedResult) {
  LAZULI_NEEDS_DATA();
  const auto all = expectations("formats");
  ASSERT_FALSE(all.empty());
  for (const Expectation& expected : all) {
    SCOPED_TRACE(expected.path);
    if (expected.text("status") == "error") {
      EXPECT_CONTAINS(messageOf<FileError>([&] { load<MatrixXcd>(expected.path); }), expected.path + ":");
      continue;
    }
    const auto a = load<MatrixXcd>(expected.path);
    EXPECT_EQ(a.rows(), expected.number("rows"));
    EXPECT_EQ(a.cols(), expected.number("cols"));
    EXPECT_TRUE(close(a.sum(), Cd(expected.number("sum_re"), expected.number("sum_im")), 256));
    EXPECT_TRUE(close(a.norm(), expected.number("frobenius")));
  }
}

TEST_F(MatrixMarket, PutsEachEntryInItsPlace) {
  const Matrix<double, 2, 3> expected{{1, 3, 5}, {2, 4, 6}};
  const std::string array = "array real general\n2 3\n1\n2\n3\n4\n5\n6\n";
  EXPECT_TRUE(same(read(array), expected));
  EXPECT_TRUE(same(read<Matrix<float, Dynamic, Dynamic, RowMajor>>(array), expected));
  EXPECT_TRUE(same(read<Matrix<int, 2, 3>>(array), expected));
  EXPECT_TRUE(same(read<VectorXd>("array integer general\n1 2\n7\n8\n"), Vector2d(7, 8)));
  EXPECT_TRUE(same(read("array real skew-symmetric\n2 2\n3\n"), Matrix2d{{0, -3}, {3, 0}}));
  EXPECT_TRUE(same(read<MatrixXcf>("coordinate complex hermitian\n2 2 2\n1 2 1 2\n2 2 5 0\n"),
                   Matrix2cd{{0, Cd(1, 2)}, {Cd(1, -2), 5}}));
  EXPECT_EQ(read("coordinate real general\n0 4 0\n").cols(), 4);
  EXPECT_EQ(read<MatrixX<std::int64_t>>("array integer general\n1 1\n9007199254740993\n")(0), 9007199254740993);
}

TEST_F(MatrixMarket, ReadsFilesAsPeopleSaveThem) {
  const std::string banner = "%%MatrixMarket matrix array real general";
  for (const std::string& text :
       {"\xEF\xBB\xBF" + banner + "\r\n2 1\r\n+1.5\r\n-2E0", "\n " + banner + " \r2\t1\r\r15D-1 % one\r-2.\r"}) {
    EXPECT_TRUE(same(load<MatrixXd>(write(text, "A.MTX")), Vector2d(1.5, -2)));
  }
  EXPECT_TRUE(same(read("array real general\n3 1\nnan\n-Inf\n1e-400\n"), Vector3d(notANumber, -infinity, 0)));
}

TEST_F(MatrixMarket, ReadsAcrossBuffersAndRefusesDamagedCompression) {
  const Index n = 300000;
  std::string text = "%%MatrixMarket matrix array real general\r\n" + std::to_string(n) + " 1\r\n";
  for (Index k = 0; k < n; ++k) text += std::to_string(k) + "\r\n";
  const std::string path = folder / "long.mtx.gz";
  gzFile file = gzopen(path.c_str(), "wb");
  gzfwrite(text.data(), 1, text.size(), file);
  gzclose(file);
  EXPECT_TRUE(load<VectorXd>(path) == VectorXd::LinSpaced(n, 0, n - 1));

  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 4);
  EXPECT_CONTAINS(messageOf<FileError>([&] { load<VectorXd>(path); }), "cannot be read: unexpected end of file");
}

TEST_F(MatrixMarket, NamesTheFileTheLineAndTheCause) {
  EXPECT_EQ(refusal("coordinate real general\n% note\n2 2 1\n1 1 1,5\n"),
            folder / "a.mtx:4: the value, \"1,5\", is not a number");
  EXPECT_CONTAINS(refusal("coordinate real general\n2 2 1\n0 1 1\n"), ":3: entry (0, 1) is outside the 2 x 2 matrix");
  EXPECT_CONTAINS(refusal("coordinate real general\n2 2 2\n1 1 1\n"), "ends after 1 of 2 entries");
  EXPECT_CONTAINS(refusal("coordinate real general\n2 2 1\n1 1 1 2\n"), "\"2\" is not expected");
  EXPECT_CONTAINS(refusal("coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n"),
                  ":4: entry (1, 2) repeats its mirror image");
  EXPECT_CONTAINS(refusal("coordinate real symmetric\n2 3 0\n"), "must be square");
  EXPECT_CONTAINS(refusal("coordinate real upper\n"), ":1: the symmetry, \"upper\", is not one of");
  EXPECT_CONTAINS(refusal("array real general\n-1 2\n"), "negative");
  EXPECT_CONTAINS(refusal("array real general\n1 1\n1e400\n"), "out of range");
  EXPECT_CONTAINS(refusal("array real general\n1 1\n" + std::string(2 << 20, '1')), "longer than 1 MiB");
  EXPECT_CONTAINS(refusal<MatrixXcd>("array complex hermitian\n1 1\n1 1\n"), "must be real");
}

TEST_F(MatrixMarket, RefusesWhatWouldBeLostOrCannotFit) {
  EXPECT_CONTAINS(refusal("array complex general\n1 1\n1 2\n"), "the file is complex");
  EXPECT_CONTAINS(refusal<MatrixXf>("array real general\n1 1\n1e300\n"), "too large for a float");
  EXPECT_CONTAINS(refusal<MatrixXi>("array real general\n1 1\n0.5\n"), "integer type");
  EXPECT_CONTAINS(refusal<Matrix2d>("coordinate real general\n3 3 0\n"), "shape");
  EXPECT_CONTAINS(refusal("coordinate real general\n4000000000 4000000000 0\n"),
                  ":2: a dense 4000000000 x 4000000000 matrix does not fit");
}

TEST_F(MatrixMarket, SaysWhyAFileCannotBeOpened) {
  const auto why = [](const std::string& path) { return messageOf<FileError>([&] { load<MatrixXd>(path); }); };
  EXPECT_CONTAINS(why(folder / "missing.mtx"), "missing.mtx: No such file");
  EXPECT_CONTAINS(why(write("")), "empty");
  EXPECT_CONTAINS(why(write("1,2", "a.csv")), "extension");
  std::filesystem::create_directory(folder / "folder.mtx");
  EXPECT_CONTAINS(why(folder / "folder.mtx"), "Is a directory");
}

}  // namespace
}  // namespace lazuli::test
